"""The `gec` command."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from gec_cli.errors import GecError
from gec_cli.frontends.system.terminal import complain

COMMANDS = (
    "correct",
    "detect",
    "explain",
    "rules",
    "lsp",
    "serve",
    "evaluate",
    "mine",
    "synthesize",
    "filter-clusters",
    "train-awc",
    "train-back-translator",
    "train-classifier",
    "train-detector",
    "train-lm",
    "train-tagger",
    "tune",
    "export",
)


class Commands(click.Group):
    """Imports a command only when it is asked for, and turns failures into one line and exit 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        module = name.replace("-", "_")
        return getattr(import_module(f"{__package__}.{module}"), module) if name in COMMANDS else None

    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows click expands every argument, the pattern of `--exclude` too. These expand their own.
        takes_patterns = sys.argv[1:2] in (["correct"], ["detect"])
        return super().main(*args, **options, windows_expand_args=not takes_patterns)

    def invoke(self, ctx: click.Context) -> Any:
        _buffer_output()
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            complain(" ".join(error.format_message().split()))
        except GecError as error:
            complain(str(error))
        except KeyboardInterrupt:
            _die_of(signal.SIGINT)
        except BrokenPipeError:
            _die_of(getattr(signal, "SIGPIPE", signal.SIGTERM))
        except OSError as error:
            complain(
                f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
            )
            # What standard output still holds would fail again at exit.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception:
            # Python's own status would be 1, which here means that the text has errors.
            import traceback

            traceback.print_exc()
        raise click.exceptions.Exit(2)


def _buffer_output() -> None:
    """With PYTHONUNBUFFERED, what a full disk leaves of a write is dropped without an error."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        old = sys.stdout
        sys.stdout = open(old.fileno(), "w", 1, old.encoding, old.errors, closefd=False)  # noqa: SIM115


def _die_of(number: signal.Signals) -> None:
    """Ends as other filters do, so that a shell loop stops too, without waiting for queued batches."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="gec-cli", message="gec %(version)s")
def main() -> None:
    """Check and correct English grammar, offline."""
