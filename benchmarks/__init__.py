"""Measurements of the running site. Run each from the repository root with `python -m`."""
