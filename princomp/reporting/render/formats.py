"""The formats of a report. This module loads no library, so the command's options can use it.

To add a format, write a module with the two functions of `Renderer`, and list it in `FORMATS`.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from princomp.errors import OutputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from princomp.files import PathLike
    from princomp.reporting.model.document import Document
    from princomp.reporting.render.pictures import Pictures
    from princomp.reporting.render.style import Style

T = TypeVar("T")


class Renderer(Protocol):
    """What the module of a format defines."""

    def check_installed(self) -> None:
        """Raise if this machine lacks something that the format needs. Only commands call this."""

    def render(
        self, document: "Document", style: "Style", pictures: "Pictures", printer: "Executor | None"
    ) -> bytes:
        """Return the file's bytes. `printer` is a process that has run `check_installed`."""


@dataclass(frozen=True)
class OutputFormat:
    """A format's file suffixes, the usual one first, and the module that renders it.

    A format that `loads_slowly` gets a printer from the command: a process that loads its library.
    """

    suffixes: tuple[str, ...]
    module: str
    loads_slowly: bool = False


FORMATS = {
    "pdf": OutputFormat((".pdf",), "princomp.reporting.render.pdf", loads_slowly=True),
    "html": OutputFormat((".html", ".htm"), "princomp.reporting.render.html"),
    "docx": OutputFormat((".docx",), "princomp.reporting.render.word"),
}
"""By the name that `--format` takes."""


def output_format(path: "PathLike") -> str:
    """Return the name of the format that a file's suffix stands for."""
    for name, known in FORMATS.items():
        if Path(path).suffix.lower() in known.suffixes:
            return name
    *first, last = (known.suffixes[0] for known in FORMATS.values())
    suffixes = f"{', '.join(first)} or {last}"
    raise OutputError(f"cannot tell the format of '{path}'. End its name with {suffixes}.")


def check_format(path: "PathLike") -> None:
    """Refuse, before any work is done, a format that cannot be written here."""
    renderer(output_format(path)).check_installed()


def run_by(printer: "Executor | None", job: Callable[..., T], *arguments: object) -> T:
    """Call `job` in the printer's process, or in this one if there is none."""
    return printer.submit(job, *arguments).result() if printer else job(*arguments)


def renderer(name: str) -> Renderer:
    """Import the module that renders a format."""
    return cast(Renderer, importlib.import_module(FORMATS[name].module))
