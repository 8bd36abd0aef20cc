cells <- read.csv("plain.csv", row.names = NULL, check.names = FALSE)
x <- cells[3:5]
names(x) <- c("depth", "flow", "pH")
x[["id"]] <- 0
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(~. - id - depth + sqrt(depth), data = x, cor = TRUE)
summary(pc, loadings = TRUE)
