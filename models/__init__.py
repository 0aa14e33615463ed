"""The shipped models, installed as `gec_cli.models`."""
