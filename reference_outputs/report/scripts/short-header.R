cells <- read.csv(
    "short-header.txt", sep = "", na.strings = c("NA", "-999"), row.names = NULL,
    check.names = FALSE
)
x <- cells[2:4]
x[x == -999] <- NA
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
