cells <- read.csv("triangle.csv", row.names = NULL, check.names = FALSE)
x <- cells[2:4]
x <- as.matrix(x)
x[is.na(x)] <- t(x)[is.na(x)]
rownames(x) <- colnames(x) <- c("a", "b", "c")
pc <- princomp(covmat = x, cor = TRUE)
summary(pc, loadings = TRUE)
