# Answers on seeded random tables, one JSON file each: Rscript random.R FIRST_SEED COUNT FOLDER
invisible(Sys.setlocale("LC_ALL", "C.UTF-8"))
source("answer.R")
arguments <- commandArgs(trailingOnly = TRUE)
operations <- as.data.frame(read.dcf("operations.dcf"))

random_table <- function() {
  p <- sample(12, 1)
  n <- p + sample(c(0:40, 150), 1) + 1
  shape <- sample(c("plain", "decimals", "whole", "sized", "mixed", "offset", "gaps", "wide", "tall"), 1,
    prob = c(3, 4, 2, 3, 2, 1, 2, 1, 0.3))
  if (shape == "wide") p <- n + sample(30, 1)
  if (shape == "tall") n <- sample(1000:9000, 1)
  x <- correlated(n, p) + rep(rnorm(p, sd = 5), each = n)
  x <- switch(shape,
    decimals = round(x * rep(10^sample(0:1, p, TRUE), each = n), sample(3, 1)),
    whole = round(x * 10^sample(0:5, 1)),
    sized = signif(x * 10^sample(-20:20, 1), sample(3:8, 1)),
    mixed = signif(x * rep(10^sample(-6:6, p, TRUE), each = n), 5),
    offset = x + 10^sample(3:5, 1),
    gaps = replace(round(x, 2), sample(n * p, n * p * runif(1, 0, 0.3)), NA),
    x
  )
  word <- function(i) paste0(paste(sample(c(letters, "é", "ž", "体"), sample(12, 1), TRUE), collapse = ""), i)
  colnames(x) <- vapply(seq_len(p), word, "")
  if (runif(1) < 0.5) rownames(x) <- vapply(seq_len(n), word, "")
  values <- if (!anyNA(x) && n > p + 1) svd(scale(x, scale = FALSE))$d else 0
  as_table(x, min(values) > 1e-3 * max(values))
}

for (seed in as.integer(arguments[1]) + seq_len(as.integer(arguments[2])) - 1) {
  set.seed(seed)
  table <- random_table()
  slow <- nrow(table$data) > 500 & grepl("kendall", operations$name)
  text <- jsonlite::toJSON(answer(table, operations[!slow, ]), digits = I(17), auto_unbox = TRUE, na = "null", null = "null")
  writeLines(text, file.path(arguments[3], paste0(seed, ".json")), useBytes = TRUE)
}
