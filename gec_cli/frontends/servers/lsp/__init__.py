"""`gec lsp`: the language server."""
