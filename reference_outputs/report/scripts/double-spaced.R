lines <- readLines("double-spaced.csv", warn = FALSE)
lines <- lines[-c(
    1, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35, 37, 39, 41, 43, 45, 47, 49, 51,
    53, 55, 57, 59, 61, 63, 65, 67, 69, 71
)]
cells <- read.csv(text = lines, header = FALSE, colClasses = "character")
x <- cells[1:3]
x[] <- lapply(x, function(v) suppressWarnings(as.numeric(v)))
names(x) <- c("v1", "v2", "v3")
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
