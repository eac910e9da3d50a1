"""Measure Check my home on configuration folders. Run it as `python -m benchmarks.homes FOLDER...`."""
