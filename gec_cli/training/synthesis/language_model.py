"""Estimates an n-gram model with KenLM's own programs."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.text.tokens import Kind, tokenize

MODEL_FILE = "lm.binary"


def spaced_words(sentence: str) -> str:
    """Code and addresses are all one word, which also keeps KenLM's own marks, such as <s>, out."""
    return " ".join("<code>" if token.kind == Kind.OPAQUE else token.text for token in tokenize(sentence))


def train_language_model(sentences: Iterable[str], folder: Path, order: int, megabytes: int) -> int:
    """Writes `MODEL_FILE` into the folder, and returns how many sentences it learned from."""
    lmplz, build_binary = _program("lmplz"), _program("build_binary")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.absolute(), prefix=".lm.") as scratch:
        text, arpa, binary = (Path(scratch, name) for name in ("text", "arpa", "binary"))
        total = 0
        with text.open("w", encoding="utf-8") as file:
            for words in filter(None, map(spaced_words, sentences)):
                file.write(words + "\n")
                total += 1
        if not total:
            raise GecError("no sentences to train on")
        # Without the fallback, a small corpus has too few counts to estimate discounts from.
        limits = ["--order", order, "--memory", f"{megabytes}M", "--discount_fallback"]
        _run(lmplz, *limits, "--temp_prefix", scratch, "--text", text, "--arpa", arpa)
        _run(build_binary, arpa, binary)
        binary.replace(folder / MODEL_FILE)
    return total


def _program(name: str) -> str:
    """`make lmplz` puts them beside Python, which need not be on the path."""
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)]))
    if not found:
        raise GecError(f"KenLM's {name} is not on the path: in a checkout, run make lmplz")
    return found


def _run(program: str, *arguments: object) -> None:
    result = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, errors="replace")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or f"exit status {result.returncode}"
        raise GecError(f"{Path(program).name} failed: {cause}")
