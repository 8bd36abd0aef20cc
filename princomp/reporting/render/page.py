"""Fills the templates, for the HTML page, the page that becomes a PDF, and Word."""

import datetime
import functools
import os
import traceback
from collections.abc import Mapping
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from princomp.errors import ArgumentError
from princomp.files import PathLike
from princomp.language import get_language
from princomp.messages import message
from princomp.reporting.model.document import Document
from princomp.reporting.render.first_page import overview_height
from princomp.reporting.render.style import Style, read_text
from princomp.reporting.render.typesetting import Typesetter

_OWN_TEMPLATE = "<template>"  # What Jinja calls a template made from a string.


def render_page(document: Document, style: Style, output: str = "html") -> str:
    """Return one page. `output` is "html", or "pdf" for the page that WeasyPrint lays out."""
    css = "" if style.css is None else read_text(style.css, "style sheet")
    context = shared_context(document, style) | {
        "format": output,
        "has_our_look": not style.files,
        "css": Markup(css.replace("</", r"<\/")),
    }
    if style.template is None:
        return render_own("report.html", context)
    source = read_text(style.template, "template")
    try:
        return _environment(ImmutableSandboxedEnvironment).from_string(source).render(context)
    except Exception as error:  # The user's expressions can raise anything.
        raise ArgumentError(_template_fault(style.template, error)) from None


def render_own(name: str, context: Mapping[str, object]) -> str:
    """Fill one of our templates."""
    return _environment().get_template(name).render(context)


def load_template(name: str) -> None:
    """Compile one of our templates ahead of its use, while another process draws the figures."""
    _environment().get_template(name)


def today() -> datetime.date:
    """Today, or the day of SOURCE_DATE_EPOCH, the usual way to make a build repeatable."""
    seconds = os.environ.get("SOURCE_DATE_EPOCH", "")
    if seconds.isdecimal():
        return datetime.datetime.fromtimestamp(int(seconds), datetime.UTC).date()
    return datetime.date.today()


def shared_context(document: Document, style: Style) -> dict[str, Any]:
    """Return the variables that the templates of every format have."""
    language = get_language(style.lang)
    setter = Typesetter(document, language)
    day = document.date or today()
    labels = {
        "summary": message("Summary"),
        "contents": message("Contents"),
        "table": message("Table"),
        "figure": message("Figure"),
    }
    return {
        "title": setter.plain(document.title),
        "subtitle": setter.plain(document.subtitle),
        "author": setter.plain(document.author),
        "date": language.date(day),
        "iso_date": day.isoformat(),
        "document": document,
        "summary": document.summary,
        "sections": document.sections,
        "facts": document.facts,
        "lang": language.code,
        "paper": style.paper,
        "labels": {name: language(label) for name, label in labels.items()},
        "setter": setter,
        "overview_height": overview_height(document, setter, style.paper),
        "plain": setter.plain,
        "number": language.number,
    }


@functools.cache
def _environment(kind: type[jinja2.Environment] = jinja2.Environment) -> jinja2.Environment:
    """Load only our templates. A user's may come from anyone, so it gets the slower sandbox."""
    environment = kind(
        loader=jinja2.PackageLoader("princomp_templates", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment


def _template_fault(path: PathLike, error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == _OWN_TEMPLATE]
    line = error.lineno if isinstance(error, jinja2.TemplateSyntaxError) else (lines or [0])[-1]
    cause = str(error).splitlines()[0].rstrip(".") if str(error) else type(error).__name__
    if isinstance(error, jinja2.TemplateNotFound):
        cause = f"it asks for '{error.name}', but can only extend \"report.html\""
    return f"the template '{path}' fails{f' in line {line}' if line else ''}: {cause}."
