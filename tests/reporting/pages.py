"""Reads a finished report back, as a reader would see it."""

import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd

from princomp.reporting.options import ReportOptions
from princomp.reporting.render.page import render_page
from princomp.reporting.sections.assembly import lab_report
from princomp.reporting.writing import analysed


def factors(n, p, seed=0, common=2):
    generator = np.random.default_rng(seed)
    values = generator.normal(size=(n, common)) @ generator.normal(size=(common, p))
    values += generator.normal(size=(n, p))
    return pd.DataFrame(values.round(3), columns=[f"v{j + 1}" for j in range(p)])


def document_of(x, **options):
    checked = ReportOptions.checked(**options)
    return lab_report(analysed(x, checked), checked), checked.style


def written(x, **options):
    """The report without its pictures, which take most of the time."""
    return Page(render_page(*document_of(x, **options)))


def number(text):
    text = re.sub(r"[<>,]|\s(?!×)", "", text.replace("−", "-")).replace(" ×10", "e")
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


class Page(HTMLParser):
    """`text[id]` is an element's text, `tables[id]` its rows, and `bold[id]` its bold cells."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags = html, []
        self.text, self.tables, self.bold, self.code = {"all": ""}, {}, {}, {}
        self._open, self._table = [("", "all")], None
        self.feed(html)
        self.text = {key: " ".join(text.split()) for key, text in self.text.items()}

    def column(self, key, title):
        header, *rows = self.tables[key]
        return {
            row[0]: number(row[header.index(title)])
            for row in rows
            if row[header.index(title)] != "–"
        }

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        classes = attributes.get("class", "").split()
        self.tags.append((tag, attributes))
        if tag in ("meta", "img"):
            return
        self._open.append((tag, classes[0] if tag == "pre" else attributes.get("id")))
        if "table" in classes:
            self._table = attributes["id"]
            self.tables[self._table], self.bold[self._table] = [], set()
        elif tag == "tr":
            self.tables[self._table].append([])
        elif tag in ("td", "th"):
            rows = self.tables[self._table]
            if "strong" in classes:
                label = rows[-1][0] if rows[-1] else None
                self.bold[self._table].add((label, rows[0][len(rows[-1])]))
            rows[-1].append("")

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.handle_data(" ")
            row = self.tables[self._table][-1]
            row[-1] = " ".join(row[-1].split())
        self._open.pop()

    def handle_data(self, data):
        tags = [tag for tag, _ in self._open]
        if {"style", "script", "svg"} & set(tags):
            return
        if {"td", "th"} & set(tags):
            self.tables[self._table][-1][-1] += data
        if tags[-1] == "pre":
            self.code[self._open[-1][1]] = data
        for _, key in self._open:
            self.text[key] = self.text.get(key, "") + data
