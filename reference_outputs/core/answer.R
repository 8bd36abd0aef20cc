# Runs each operation of operations.dcf on a table D. Shared with the comparison against live R.
#
# kind: "text" stores what is printed; "fit" the parts of a fit; the others the numbers.
# needs: "distinct" runs only on tables of full rank with distinct eigenvalues, since elsewhere
# the last digits are rounding noise.

printed <- function(code, env) {
  old <- options(digits = 7, width = 80, scipen = 0, max.print = 99999)
  on.exit(options(old))
  paste0(capture.output(invisible(eval(parse(text = code), env))), "\n", collapse = "")
}

fit_parts <- function(fit) {
  axes <- if (is.null(fit$rotation)) fit$loadings else fit$rotation
  scores <- if (is.null(fit$rotation)) fit$scores else fit$x
  list(
    sdev = I(unname(fit$sdev)), axes = unclass(axes), center = unname(fit$center),
    scale = unname(fit$scale), scores = head(scores, 5)
  )
}

attempt <- function(expr) {
  tryCatch(list(value = suppressWarnings(expr)), error = function(e) list(error = conditionMessage(e)))
}

answer <- function(table, operations) {
  chosen <- operations[is.na(operations$needs) | table$distinct, ]
  answers <- Map(function(kind, code) {
    env <- list2env(list(D = table$data))
    attempt(switch(kind,
      text = printed(code, env),
      fit = fit_parts(eval(parse(text = code), env)),
      unname(eval(parse(text = code), env))
    ))
  }, chosen$kind, chosen$r)
  # R itself breaks on the pairwise rank correlation of one column, and where tol cuts below rank.
  broke <- vapply(answers, function(a) any(grepl("^non-conformable arrays|^length of 'dimnames'", a$error)), TRUE)
  automatic <- .row_names_info(table$data) < 0
  list(
    columns = I(names(table$data)), rows = if (!automatic) I(row.names(table$data)),
    data = unname(as.matrix(table$data)), answers = setNames(answers, chosen$name)[!broke]
  )
}

as_table <- function(x, distinct) {
  data <- as.data.frame(x, optional = is.data.frame(x))
  data[] <- lapply(data, as.double)
  list(data = data, distinct = distinct)
}

correlated <- function(n, p) matrix(rnorm(n * p), n) %*% matrix(rnorm(p * p), p)
