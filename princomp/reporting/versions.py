"""The software that a result depends on."""

import platform

import numpy as np
import pandas as pd

from princomp import __version__


def versions() -> dict[str, str]:
    """Name the versions of what computed the numbers."""
    from importlib.metadata import version

    return {
        "princomp": __version__,
        "Python": platform.python_version(),
        "NumPy": np.__version__,
        "SciPy": version("scipy"),
        "pandas": pd.__version__,
    }
