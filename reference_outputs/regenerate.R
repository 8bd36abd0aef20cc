# Stores what R returns and prints, for the tests to compare with.
#
#   Rscript reference_outputs/regenerate.R [AREA ...]
#
# Each folder beside this file is an area. Its make.R runs inside it and may call write_json().

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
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
for (area in areas) {
  message("Storing ", area)
  source(file.path(root, area, "make.R"), local = new.env(), chdir = TRUE, encoding = "UTF-8")
}
writeLines(c(R.version.string, paste("LAPACK", La_version())), file.path(root, "R_VERSION"))
