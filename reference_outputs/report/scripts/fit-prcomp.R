x <- na.omit(datasets::swiss[, c(
    "Fertility", "Agriculture", "Examination", "Education", "Catholic",
    "Infant.Mortality"
), drop = FALSE])
pc <- prcomp(x, scale. = TRUE, rank. = 2)
summary(pc)
