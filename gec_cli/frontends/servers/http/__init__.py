"""`gec serve`: the HTTP API of LanguageTool, and a page that uses it."""
