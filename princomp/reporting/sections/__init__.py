"""The lab report's content. Each module turns a `Study` into a `Part`."""
