"""One field of each record in JSON Lines, CSV or TSV."""
