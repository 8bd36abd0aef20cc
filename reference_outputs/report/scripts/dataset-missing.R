cells <- as.data.frame(datasets::airquality)
x <- cells[c(2:4, 6)]
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
