"""The shipped word lists, installed as `gec_cli.lexicons`."""
