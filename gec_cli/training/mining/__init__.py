"""Finds the corrections that people made to the prose of a git repository."""
