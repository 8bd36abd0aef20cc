"""The tolerances, stated once, and access to what R stored."""

import functools
import json
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "reference_outputs"

# Relative to the largest value compared: the error of a decomposition scales with that.
TOLERANCE = 1e-9
# For results that pass through an approximation, such as a Shapiro-Wilk p-value.
APPROXIMATE = 1e-6


@functools.cache
def stored(name):
    """Parse reference_outputs/NAME.json."""
    return json.loads((REFERENCE / f"{name}.json").read_text(encoding="utf-8"))


def assert_close(actual, expected, tolerance=TOLERANCE):
    actual, expected = (np.squeeze(np.asarray(x, dtype=float)) for x in (actual, expected))
    assert actual.shape == expected.shape
    largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * largest)
