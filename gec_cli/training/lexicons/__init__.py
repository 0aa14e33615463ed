"""Rebuilds the generated files in `lexicons/`."""
