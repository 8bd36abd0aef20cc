source("answer.R", local = TRUE)
set.seed(1)
base <- function(n = 20, p = 4) signif(correlated(n, p), 6)
with_gaps <- base(25)
with_gaps[sample(100, 12)] <- NA
collinear <- round(base(20, 3), 2)
names_in_three_scripts <- setNames(trees[1:12, ], c("średnica", "výška", "体积"))

tables <- list(
  USArrests = as_table(USArrests, TRUE),
  iris = as_table(iris[1:4], TRUE),
  longley = as_table(longley, TRUE),
  swiss = as_table(swiss, TRUE),
  airquality = as_table(airquality, FALSE),
  unicode = as_table(names_in_three_scripts, TRUE),
  tiny = as_table(base() * 1e-12, TRUE),
  huge = as_table(base() * 1e110, TRUE),
  mixed = as_table(base() %*% diag(c(1e-8, 1, 1e4, 1e9)), FALSE),
  offset = as_table(base() + 1e6, FALSE),
  collinear = as_table(cbind(collinear, collinear[, 1] + collinear[, 2]), FALSE),
  constant = as_table(cbind(base(16, 2), 3, base(16, 1)), FALSE),
  ties = as_table(matrix(sample(5, 120, TRUE), 30), TRUE),
  missing = as_table(with_gaps, FALSE),
  one_variable = as_table(base(10, 1), TRUE),
  square = as_table(base(5, 5), FALSE),
  wide = as_table(base(4, 7), FALSE)
)
operations <- as.data.frame(read.dcf("operations.dcf"))
for (name in names(tables)) {
  write_json(answer(tables[[name]], operations), file.path("tables", paste0(name, ".json")))
}

# Single cases, each with its own data.
cases <- as.data.frame(read.dcf("cases.dcf"))
Encoding(cases$r) <- "UTF-8"
write_json(setNames(lapply(cases$r, function(r) attempt(printed(r, new.env()))), cases$name), "cases.json")

# model.matrix is the oracle for formulas, as R's princomp itself fails on names in backticks.
d <- data.frame(a = c(1, 4, 2, 8, 5, 7), b = c(2, 1, 7, 3, 9, 4), c = c(5, 3, NA, 1, 2, 9))
d$`x y` <- c(1, 9, 2, 7, 3, 3)
d$my.var <- c(0.5, 0.1, 0.9, 0.25, 0.15, 0.35)
formulas <- lapply(readLines("formulas.txt"), function(text) {
  m <- suppressWarnings(model.matrix(as.formula(text), d))
  m <- m[, colnames(m) != "(Intercept)", drop = FALSE]
  list(
    text = text, deparsed = deparse1(as.formula(text), width.cutoff = 500),
    labels = I(colnames(m)), rows = as.integer(rownames(m)), values = unname(m)
  )
})
write_json(list(data = as.list(d), formulas = formulas), "formulas.json")

# Tables past the sizes where the faster routes start. Both languages can make these numbers exactly.
lattice <- function(n, p) outer(seq_len(n), seq_len(p), function(i, j) (i * i * 7 + i * j * 13 + (i + j)^2 * j) %% 10007)
large <- lapply(list(tall = c(9000, 12), wide = c(12, 900)), function(shape) {
  x <- lattice(shape[1], shape[2])
  list(shape = shape, prcomp = fit_parts(prcomp(x, rank. = 3)), scaled = fit_parts(prcomp(x, scale. = TRUE, rank. = 3)))
})
x <- lattice(9000, 12)
large$tall$princomp <- fit_parts(princomp(x, cor = TRUE))
large$tall$kendall <- cor(x[1:900, 1:4] %/% 100, method = "kendall")
large$tall$spearman <- cor(x %/% 100, method = "spearman")
x[x %% 11 == 0] <- NA
large$tall$pairwise <- cor(x, use = "pairwise")
write_json(large, "large.json")
