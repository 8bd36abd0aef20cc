cells <- read.csv("transposed.csv", row.names = NULL, check.names = FALSE)
x <- cells[2:6]
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- prcomp(x, scale. = TRUE)
summary(pc)
