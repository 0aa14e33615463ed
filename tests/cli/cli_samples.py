"""What the command-line tests share. The errors are of kinds that any model fixes."""

import io
import json
from pathlib import Path

WRONG = "She ate an banana.\n"
RIGHT = "She ate a banana.\n"
CLEAN = "The sun is shining.\n"
MISSPELT = "I did not recieve the letter.\n"
RESPELT = "I did not receive the letter.\n"


def write(name, content=WRONG):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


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
