"""Our times beside R's and the Python peers', as ratios from one run: python -m benchmarks."""
