"""Terminals and files, as every front end handles them."""
