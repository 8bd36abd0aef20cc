cells <- as.data.frame(datasets::USArrests)
x <- cells[1:4]
x <- na.omit(x)
pc <- princomp(x, cor = TRUE)
summary(pc, loadings = TRUE)
