cells <- as.data.frame(datasets::iris)
x <- cells[1:4]
names(x) <- c("Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width")
x[["Species"]] <- 0
x <- na.omit(x)
pc <- princomp(~log(Sepal.Length) + . - Species, data = x)
summary(pc, loadings = TRUE)
