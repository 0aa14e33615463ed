"""Text as users wrote it: documents, sentences, tokens and findings."""
