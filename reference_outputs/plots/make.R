# What R draws, read back from the graphics device's display list.

drawn <- function(plot_call) {
  pdf(NULL)
  on.exit(dev.off())
  dev.control(displaylist = "enable")
  force(plot_call)
  operations <- lapply(recordPlot()[[1]], function(entry) as.list(entry[[2]]))
  names(operations) <- vapply(operations, function(o) c(o[[1]]$name, "")[1], "")
  function(name) unname(lapply(operations[names(operations) == name], function(o) unname(o[-1])))
}

biplot_drawn <- function(...) {
  calls <- drawn(biplot(...))
  windows <- lapply(calls("C_plot_window"), function(w) list(xlim = w[[1]], ylim = w[[2]]))
  texts <- lapply(calls("C_text"), function(t) {
    list(x = unname(t[[1]]$x), y = unname(t[[1]]$y), labels = as.character(t[[2]]))
  })
  arrows <- lapply(calls("C_arrows"), function(a) list(x = unname(a[[3]]), y = unname(a[[4]])))
  list(row_window = windows[[1]], variable_window = windows[[2]], rows = texts[[1]],
       variables = texts[[2]], arrows = arrows[[1]])
}

scree_drawn <- function(draw, ...) {
  calls <- drawn(draw(...))
  bars <- calls("C_rect")
  title <- calls("C_title")[[1]]
  ticks <- Filter(function(a) a[[1]] == 1 && is.character(a[[3]]), calls("C_axis"))
  shape <- if (length(bars)) {
    list(left = bars[[1]][[1]], right = bars[[1]][[3]], heights = unname(bars[[1]][[4]]))
  } else {
    line <- calls("C_plotXY")[[1]][[1]]
    list(x = line$x, heights = unname(line$y))
  }
  c(shape, list(ylab = title[[4]], names = if (length(ticks)) ticks[[1]][[3]]))
}

fits <- list(
  arrests = princomp(USArrests),
  arrests_cor = princomp(USArrests, cor = TRUE),
  arrests_prcomp = prcomp(USArrests, scale. = TRUE),
  iris = princomp(iris[1:4]),
  longley_uncentred = prcomp(longley, center = FALSE),
  mtcars_cor = princomp(mtcars, cor = TRUE),
  airquality_exclude = princomp(~ ., airquality, na.action = na.exclude, cor = TRUE),
  airquality_prcomp = prcomp(~ ., airquality, na.action = na.exclude, rank. = 3)
)
biplot_arguments <- list(
  list(), list(choices = c(3, 1)), list(scale = 0), list(scale = 0.5, choices = 2:3),
  list(pc.biplot = TRUE), list(pc.biplot = TRUE, scale = 0), list(expand = 0.7),
  list(xlim = c(-0.5, 0.4)), list(ylim = c(-0.6, 0.7)),
  list(xlim = c(-0.5, 0.4), ylim = c(-0.2, 0.7), expand = 2)
)
scree_arguments <- list(list(), list(type = "l"), list(npcs = 3), list(npcs = 2, type = "lines"))

cases <- function(argument_sets, capture) {
  grid <- expand.grid(set = seq_along(argument_sets), fit = names(fits), stringsAsFactors = FALSE)
  Map(function(set, fit) {
    arguments <- argument_sets[[set]]
    c(list(fit = fit, arguments = arguments), do.call(capture, c(list(fits[[fit]]), arguments)))
  }, grid$set, grid$fit)
}

write_json(cases(biplot_arguments, biplot_drawn), "biplot.json")
write_json(cases(scree_arguments, function(fit, ...) scree_drawn(screeplot, fit, ...)), "screeplot.json")

group_ellipse <- function(rows, level) {
  car::dataEllipse(rows[, 1], rows[, 2], levels = level, draw = FALSE, segments = 24)
}
by_species <- split(as.data.frame(fits$iris$scores[, 1:2]), iris$Species)
write_json(lapply(by_species, function(rows) unname(group_ellipse(rows, 0.9))), "group_ellipses.json")
