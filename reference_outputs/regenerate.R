# Stores what R returns and prints, for the tests to compare with.
#
#   Rscript reference_outputs/regenerate.R [AREA ...]
#
# Each folder beside this file is an area. Its make.R runs inside it and may call write_json().

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
script <- gsub("~+~", " ", script, fixed = TRUE)  # How Rscript passes a space.
root <- normalizePath(dirname(script))
invisible(Sys.setlocale("LC_ALL", "C.UTF-8"))
Sys.setenv(LANGUAGE = "en")

# 17 significant digits give every double back exactly. Matrices are lists of rows; NA is null.
write_json <- function(x, path) {
  text <- jsonlite::toJSON(x, digits = I(17), auto_unbox = TRUE, na = "null", null = "null")
  writeLines(text, path, useBytes = TRUE)
}

areas <- commandArgs(trailingOnly = TRUE)
if (!length(areas)) areas <- basename(dirname(Sys.glob(file.path(root, "*", "make.R"))))
if (length(areas) == 1) {
  message("Storing ", areas)
  source(file.path(root, areas, "make.R"), local = new.env(), chdir = TRUE, encoding = "UTF-8")
} else {
  # A fresh R for each: a package that one area loads can replace base R's methods, as vegan does.
  for (area in areas) {
    status <- system2(file.path(R.home("bin"), "Rscript"), shQuote(c(script, area)))
    if (status != 0) quit(status = status)
  }
}
writeLines(c(R.version.string, paste("LAPACK", La_version())), file.path(root, "R_VERSION"))
