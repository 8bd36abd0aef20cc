"""From files to tables: R's readers, and one that finds out how a file is written."""

import lazy_loader

# Names load on first use, so that `data()` does not wait for every format's reader.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
