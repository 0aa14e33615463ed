"""From the paths that are named to documents, each with its settings."""
