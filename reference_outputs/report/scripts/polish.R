cells <- read.csv(
    "polish.csv", sep = ";", dec = ",", fileEncoding = "CP1250", row.names = NULL,
    check.names = FALSE
)
x <- cells[2:4]
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(x, cor = TRUE)
summary(pc, loadings = TRUE)
