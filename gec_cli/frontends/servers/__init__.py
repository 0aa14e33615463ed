"""The HTTP server and the language server."""
