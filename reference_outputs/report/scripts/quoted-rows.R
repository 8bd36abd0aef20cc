lines <- readLines("quoted-rows.csv", warn = FALSE)
whole <- grepl('^"([^"]|"")*"$', lines)
lines[whole] <- gsub('""', '"', substr(lines[whole], 2, nchar(lines[whole]) - 1))
lines <- lines[-c(1)]
cells <- read.csv(text = lines, header = FALSE)
x <- cells[2:4]
names(x) <- c("depth, m", "flow", "pH")
rownames(x) <- make.unique(paste(cells[[1]]))
x <- na.omit(x)
pc <- princomp(x)
summary(pc, loadings = TRUE)
