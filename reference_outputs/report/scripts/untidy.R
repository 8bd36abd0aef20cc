lines <- readLines("untidy.csv", warn = FALSE)
lines <- lines[-c(1:3, 6, 11)]
cells <- read.csv(text = lines, header = FALSE, colClasses = "character")
x <- cells[2:4]
number <- function(text) {
    text <- gsub("[\u2212\u2013]", "-", gsub("[ \u00a0\u202f\u2009'\u2019]", "", text))
    text <- gsub(",", "", text)
    size <- sub("^[^0-9.]*([0-9.]+([eEdD][-+]?[0-9]+)?).*", "\\1", text)
    ifelse(grepl("^[^0-9]*-", text), -1, 1) * suppressWarnings(as.numeric(size))
}
x[] <- lapply(x, number)
names(x) <- c("revenue", "staff", "growth")
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
