"""From files to tables: R's readers, and one that finds out how a file is written."""

from princomp.readers.datasets import data

__all__ = ["data"]
