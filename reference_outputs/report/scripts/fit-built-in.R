x <- na.omit(datasets::iris[, c(
    "Sepal.Length", "Sepal.Width", "Petal.Length"
), drop = FALSE])
pc <- princomp(x, cor = TRUE)
summary(pc, loadings = TRUE)
