"""Facts about English words, read from the lexicons."""
