"""Writing a file so that a failure loses nothing."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from princomp.errors import OutputError

PathLike = str | os.PathLike[str]


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> Path:
    """Refuse a path that cannot be written or is one of `inputs`, before any work is done."""
    target = Path(path).expanduser()
    if target.is_dir():
        raise OutputError(f"'{path}' is a folder. Give the name of a file.")
    if not target.parent.is_dir():
        raise OutputError(f"cannot write '{path}': the folder '{target.parent}' does not exist.")
    if target.exists() and any(os.path.exists(i) and target.samefile(i) for i in inputs):
        raise OutputError(f"'{path}' is an input file, and would be lost. Choose another name.")
    return target


@contextmanager
def replacing(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds."""
    target = check_output(path, inputs)
    if target.exists() and not target.is_file():
        yield target  # A pipe or device holds nothing to lose, and must not be replaced.
        return
    target = target.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    except OutputError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write '{path}': {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)
