"""What the command-line tests share. The errors are of kinds that any model fixes."""

import io
import json
import os
import re
import select
import subprocess
from pathlib import Path

from gec_cli.checker import Checker
from gec_cli.correction.edits import Edit
from gec_cli.options import Options

WRONG = "She ate an banana.\n"
RIGHT = "She ate a banana.\n"
CLEAN = "The sun is shining.\n"
MISSPELT = "I did not recieve the letter.\n"
RESPELT = "I did not receive the letter.\n"

PATIENCE = 120
"""Seconds. It only keeps a broken test from hanging."""


def read_until(stream, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([stream], [], [], PATIENCE)[0], seen
        chunk = os.read(stream.fileno(), 4096)
        assert chunk, seen
        seen += chunk
    return seen


def write(name, content=WRONG):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def git(*arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *settings, *arguments], text=True).strip()


def commit():
    git("add", ".")
    git("commit", "-qm", "Go on")
    return git("rev-parse", "HEAD")


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def paths_in(result):
    return [record["path"] for record in records(result)]


class Trickle(io.BytesIO):
    """Standard input whose reads are cut where a test says."""

    def __init__(self, data, next_size):
        super().__init__(data)
        self.next_size = next_size

    def read1(self, _size=-1):
        return super().read1(self.next_size())


SWAPS = {
    "teh": "the",
    "however": "however,",
    "also": "also;",
    "hello": '"hello"',
    "cafe": "café",
    "dont": "don't",
    "it’s": "its",
    "very very": "very",
    "slash": "sl\\ash",
}


class WordSwapper(Checker):
    """Makes the `SWAPS` in place of a model, and notes the sentences that it is asked about."""

    def __init__(self):
        self.asked = []
        self.options = Options()

    def check_sentences(self, sentences, options=None, watch=None):
        sentences = list(sentences)
        self.asked += [sentence.text for sentence in sentences]
        return {
            sentence: [
                Edit(*match.span(), SWAPS[match[0]], "other", "Swapped.", 1.0, True)
                for match in re.finditer("|".join(SWAPS), sentence.text)
            ]
            for sentence in sentences
        }
