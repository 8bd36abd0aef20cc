cells <- read.csv("plain.csv", row.names = NULL, check.names = FALSE)
x <- cells[3:5]
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
