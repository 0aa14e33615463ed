"""One reader for each markup language."""
