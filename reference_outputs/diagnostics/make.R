source("definitions.R", local = TRUE)
set.seed(1)
printed <- function(x) paste(capture.output(x), collapse = "\n")
table_of <- function(x) list(values = x, rows = rownames(x), columns = colnames(x))

tables <- lapply(list(
  USArrests = USArrests, iris = iris[1:4], longley = longley, swiss = swiss, trees = trees,
  women = women, attitude = attitude, state = state.x77, mtcars = mtcars[c(1, 3:7)]
), as.matrix)
wide <- t(as.matrix(USJudgeRatings))
write_json(lapply(c(tables, list(wide = wide, cars = as.matrix(mtcars))), table_of), "tables.json")

write_json(lapply(tables, function(x) {
  n <- nrow(x); S <- cov(x); kmo <- psych::KMO(x)
  sphericity <- psych::cortest.bartlett(cor(x), n)
  list(
    total = sum(diag(S)), generalised = det(S),
    log_density = mvtnorm::dmvnorm(x, colMeans(x), S, log = TRUE),
    ellipse = ellipse::ellipse(S, centre = colMeans(x)[1:2], level = 0.9, npoints = 9),
    data_ellipse = car::dataEllipse(x[, 1], x[, 2], levels = 0.9, draw = FALSE, segments = 8),
    mean_radius2 = 2 * (n - 1) / (n * (n - 2)) * qf(0.9, 2, n - 2),
    qq = cbind(qchisq(ppoints(n), ncol(x)), sort(mahalanobis(x, colMeans(x), S))),
    mardia = mardia_definition(x), psych_b1p = psych::mardia(x, plot = FALSE)$b1p,
    shapiro = shapiro_definition(x), first_w = shapiro.test(x[, 1])$statistic,
    hz = hz_definition(x),
    sphericity = c(sphericity$chisq, sphericity$p.value, sphericity$df),
    kmo = kmo$MSA, kmo_variables = kmo$MSAi, kmo_text = printed(kmo),
    condition_indices = with(eigen(cor(x)), sqrt(values[1] / values))
  )
}), "rows.json")

fit_answers <- function(x, scaled) {
  fit <- prcomp(x, scale. = scaled); n <- nrow(x); k <- min(2, ncol(x) - 1)
  facto <- FactoMineR::PCA(x, scale.unit = scaled, ncp = 3, graph = FALSE)
  first <- seq_len(min(n, 12))
  rebuilt <- fit$x[first, 1:k, drop = FALSE] %*% t(fit$rotation[, 1:k])
  answers <- list(
    bstick = vegan::bstick(fit),
    rotation = fit$rotation[, 1:k], correlations = cor(x, fit$x[, 1:k]),
    variables = facto$var[c("contrib", "cos2")],
    rows = lapply(facto$ind[c("contrib", "cos2")], function(values) values[first, ]),
    reconstruction = t(t(rebuilt) * (if (scaled) fit$scale else 1) + fit$center),
    outliers = outliers_definition(fit, x[first, ], k),
    influence = lapply(list(2, 5, c(2, 5)), function(i) influence_definition(x, scaled, k, i)),
    parallel = parallel_definition(x, scaled)[seq_along(fit$sdev)]
  )
  if (n <= ncol(x)) return(answers)
  c(answers, list(
    princomp_bstick = vegan::bstick(princomp(x, cor = scaled)),
    equal = equal_definition(fit$sdev^2, n, scaled), votes = votes_definition(fit, n, scaled),
    bootstrap = bootstrap_definition(x, scaled)
  ))
}
write_json(lapply(c(tables, list(wide = wide)), function(x) {
  list(unscaled = fit_answers(x, FALSE), scaled = fit_answers(x, TRUE))
}), "fits.json")

htest_text <- function(statistic, df, p, digits, width) {
  old <- options(width = width); on.exit(options(old))
  test <- list(statistic = c("X-squared" = statistic), parameter = c(df = df), p.value = p,
               method = "Multivariate Shapiro-Wilk normality test", data.name = "x")
  text <- printed(print(structure(test, class = "htest"), digits = digits))
  list(statistic = statistic, df = df, p = p, digits = digits, width = width, text = text)
}
write_json(list(
  htest_text(55.301163, 56, 0.501276, 7, 80), htest_text(-0.4147111, NULL, 0.678353, 7, 80),
  htest_text(1234567.891, 100000, 1e-20, 7, 80), htest_text(133.1062, 15, 4.56789e-9, 7, 80),
  htest_text(0, 1, 1, 7, 80), htest_text(133.1062, 15, 0, 4, 80),
  htest_text(133.1062, 15, 0.000123456, 10, 80), htest_text(133.1062, 15, 1e-17, 12, 80),
  htest_text(133.1062, 15, 0, 5, 80), htest_text(133.1062, 15, 0, 6, 80),
  htest_text(55.301163, 56, 0.501276, 7, 40), htest_text(55.301163, 56, 0.501276, 7, 46)
), "htest.json")

# Principal component regression.
frames <- list(cars = mtcars, longley = longley, swiss = swiss, wide = as.data.frame(wide))
regression <- function(table, formula, ...) {
  arguments <- list(...)
  fit <- do.call(pls::pcr, c(list(as.formula(formula), data = frames[[table]]), arguments))
  slopes <- coef(fit, intercept = TRUE)[, 1, 1] / c(1, if (is.null(fit$scale)) rep(1, length(fit$Xmeans)) else fit$scale)
  list(
    table = table, formula = formula, arguments = arguments, ncomp = fit$ncomp,
    coefficients = slopes, fitted = fitted(fit)[, 1, fit$ncomp],
    predicted = predict(fit, frames[[table]][1:4, ] * 1.1, ncomp = 2),
    r_squared = c(pls::R2(fit, "train", intercept = FALSE)$val),
    rmsep = if (!is.null(fit$validation)) c(pls::RMSEP(fit, "CV")$val),
    summary = printed(summary(fit)), text = sub("\nCall:.*", "", printed(fit))
  )
}
write_json(list(
  regression("cars", "mpg ~ .", ncomp = 3, scale = TRUE, validation = "LOO"),
  regression("cars", "mpg ~ .", validation = "LOO"),
  regression("cars", "mpg ~ .", scale = TRUE),
  regression("cars", "log(mpg) ~ log(wt) + hp + I(qsec^2)", ncomp = 2, validation = "LOO"),
  regression("cars", "mpg ~ . - cyl", ncomp = 4, scale = TRUE, validation = "CV", segments = 5,
             segment.type = "interleaved"),
  regression("swiss", "Fertility ~ .", validation = "CV", segment.type = "consecutive"),
  regression("longley", "Employed ~ .", validation = "LOO"),
  regression("longley", "Employed ~ .", scale = TRUE, validation = "LOO"),
  regression("wide", "`AARONSON,L.H.` ~ .", validation = "LOO"),
  regression("wide", "`AARONSON,L.H.` ~ .", ncomp = 5, scale = TRUE, validation = "LOO")
), "pcr.json")

# Distances and classical scaling.
gappy <- as.matrix(airquality[1:12, 1:4]); gappy[3, ] <- NA
signed <- rbind(c(0, 0, 1, -2), c(0, 0, 0, 2), c(0, NA, 3, 1), c(0, 0, 0, 0), c(0, 0, 0, 0))
points <- list(arrests = tables$USArrests[1:12, ], gappy = gappy, signed = signed,
               cars = unname(as.matrix(mtcars[1:6, ])), one = matrix(1:3, 1),
               line = cbind(c(1, 20, 300.5, 4e5)), tiny = cbind(c(1e-9, 3e-9, 1e-3)))
cut_short <- function(d) {
  old <- options(max.print = 22); on.exit(options(old))
  printed(d)
}
methods <- c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
write_json(lapply(points, function(x) c(table_of(x), list(
  distances = sapply(methods, function(m) I(c(dist(x, m, p = 3))), simplify = FALSE),
  text = printed(dist(x)), diag = printed(dist(x, diag = TRUE)),
  upper = printed(dist(x, upper = TRUE)), both = printed(dist(x, diag = TRUE, upper = TRUE)),
  digits = printed(print(dist(x), digits = 3)), cut = cut_short(dist(x))
))), "dist.json")

scaling <- function(d, k, add = FALSE) {
  found <- suppressWarnings(cmdscale(d, k, eig = TRUE, add = add, x.ret = TRUE))
  c(list(d = table_of(as.matrix(d)), k = k, add = add), found)
}
write_json(list(
  scaling(dist(tables$USArrests[1:12, ]), 2), scaling(dist(scale(trees[1:9, ])), 3),
  scaling(UScitiesD, 2), scaling(UScitiesD, 1), scaling(UScitiesD, 2, add = TRUE),
  scaling(dist(tables$swiss[1:10, ], "manhattan"), 3, add = TRUE)
), "cmdscale.json")
