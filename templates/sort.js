// A click on a column's heading sorts by it: up, down, then back to the report's order.
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function compare(a, b, sign) {
  if (!a.classList.contains("number")) return sign * collator.compare(a.textContent, b.textContent);
  const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.value));
  return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : sign * (x - y);
}

for (const table of document.querySelectorAll("table.sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  headings.forEach((heading, column) => {
    if (!heading.textContent) return;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const order = { null: "ascending", ascending: "descending" }[heading.getAttribute("aria-sort")];
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      const sign = order === "ascending" ? 1 : -1;
      const byColumn = (a, b) => compare(a.cells[column], b.cells[column], sign);
      table.tBodies[0].append(...(order ? [...rows].sort(byColumn) : rows));
    });
  });
}
