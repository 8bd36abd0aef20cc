"""`princomp summary`: R's summary on standard output, and the reader's notes on standard error."""

from typing import Any

import click

from princomp.cli.data_options import data_options

# Past this, one pass through the file is quicker than holding it.
_LARGEST_IN_MEMORY = 4_000_000


@click.command("summary", short_help="Print R's summary(pc, loadings = TRUE).")
@click.argument("data")
@click.option("--cor", is_flag=True, help="Analyse correlations instead of covariances.")
@click.option("--formula", metavar="FORMULA", help="The variables, in R's syntax: '~ . - id'.")
@click.option("--scores", metavar="FILE", help="Save the scores, with row labels, as CSV.")
@data_options
def command(
    data: str, cor: bool, formula: str | None, scores: str | None, reading: dict[str, Any]
) -> None:
    """Print R's summary(princomp(DATA), loadings = TRUE).

    DATA is a file (CSV and other text, xlsx, xls, ods, Parquet, rds, RData, sav, dta), '-' for
    standard input, or a built-in data set such as datasets::USArrests. What is decided about the
    file goes to standard error, each line with the option that overrides it.
    """
    from princomp.errors import ArgumentError
    from princomp.readers import ReadOptions, fit_source, open_data
    from princomp.readers.scores_file import check_scores_path, write_scores
    from princomp.stats import Princomp, summary

    if scores is not None:
        check_scores_path(scores, [data])
    options = ReadOptions(**reading)
    source = open_data(data, options, formula=formula, progress=True, largest=_LARGEST_IN_MEMORY)
    if scores is not None and source.covmat is not None:
        raise ArgumentError("--scores needs observations, and a covariance matrix has none.")
    try:
        fit = fit_source(source, cor=cor)
    finally:
        for note in source.notes if source.is_read else []:
            click.echo(str(note), err=True)
    if scores is not None:
        write_scores(source.scores(fit), scores, source.inputs)
    click.echo(summary(fit, loadings=True) if isinstance(fit, Princomp) else summary(fit))
