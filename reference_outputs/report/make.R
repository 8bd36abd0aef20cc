# Runs the R scripts that reports print in their appendix, and stores what they give.
# `python -m tests.reporting.recipes` writes the scripts. The files in inputs/ are made up.

run <- function(path) {
  script <- readLines(path, encoding = "UTF-8")
  home <- setwd("inputs")
  on.exit(setwd(home))
  scope <- new.env()
  last <- eval(parse(text = script, encoding = "UTF-8"), scope)
  axes <- if (inherits(scope$pc, "prcomp")) scope$pc$rotation else scope$pc$loadings
  list(
    script = paste(script, collapse = "\n"),
    sdev = unname(scope$pc$sdev),
    axes = unname(unclass(axes)),
    printed = paste(capture.output(print(last)), collapse = "\n")
  )
}

paths <- Sys.glob("scripts/*.R")
names(paths) <- sub("[.]R$", "", basename(paths))
write_json(lapply(paths, run), "answers.json")
