"""Reads the comments and docstrings of source code."""
