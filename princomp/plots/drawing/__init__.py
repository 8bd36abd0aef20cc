"""What the figures share. This is the only part that loads matplotlib, and on first use."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
