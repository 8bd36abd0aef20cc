cells <- as.data.frame(datasets::Harman74.cor$cov)
x <- cells[2:5]
x <- as.matrix(x[2:5, ])
x[is.na(x)] <- t(x)[is.na(x)]
rownames(x) <- colnames(x) <- c(
    "Cubes", "PaperFormBoard", "Flags", "GeneralInformation"
)
pc <- princomp(covmat = x)
summary(pc, loadings = TRUE)
