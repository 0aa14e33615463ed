"""The M2 format: a tokenised sentence, then its annotators' edits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gec_cli.corpora.lines import read_lines
from gec_cli.errors import GecError


@dataclass(frozen=True)
class M2Edit:
    start: int
    end: int
    type: str
    corrections: tuple[str, ...]
    """Equally right alternatives; an empty one deletes."""

    @property
    def has_correction(self) -> bool:
        return self.type != "UNK"


@dataclass
class M2Sentence:
    tokens: list[str]
    annotators: dict[int, list[M2Edit]] = field(default_factory=dict)

    def edits(self, annotator: int = 0) -> list[M2Edit]:
        return self.annotators.get(annotator, [])

    def corrected(self, annotator: int = 0) -> list[str]:
        tokens: list[str] = []
        done = 0
        for edit in sorted(self.edits(annotator), key=lambda edit: (edit.start, edit.end)):
            # NUCLE writes "meaning unclear" as a deletion, which is no correction to learn from.
            if edit.has_correction and edit.type != "Um" and edit.start >= done:
                tokens += self.tokens[done : edit.start] + edit.corrections[0].split()
                done = edit.end
        return tokens + self.tokens[done:]

    def wrong_tokens(self, annotator: int = 0) -> set[int]:
        """Every token in an edit's span; a missing word marks the token after the gap."""
        last = len(self.tokens) - 1
        return {
            min(index, last)
            for edit in self.edits(annotator)
            for index in range(edit.start, max(edit.end, edit.start + 1))
        }


def read_m2(path: Path) -> Iterator[M2Sentence]:
    sentence = None
    for number, line in enumerate(read_lines(path), 1):
        if line == "S" or line.startswith("S "):
            if sentence:
                yield sentence
            sentence = M2Sentence(line[2:].split())
        elif line.strip():
            try:
                if sentence is None or not line.startswith("A "):
                    raise ValueError
                _annotate(sentence, line)
            except ValueError:
                raise GecError(f"{path}:{number}: not a valid M2 line") from None
    if sentence:
        yield sentence


def _annotate(sentence: M2Sentence, line: str) -> None:
    span, kind, correction, _, _, annotator = line[2:].split("|||")
    start, end = map(int, span.split())
    edits = sentence.annotators.setdefault(int(annotator), [])
    if kind == "noop":
        return
    if not 0 <= start <= end:
        raise ValueError
    # Converted corpora, JFLEG among them, have a few spans that run past their sentence.
    start, end = min(start, len(sentence.tokens)), min(end, len(sentence.tokens))
    corrections = tuple("" if option == "-NONE-" else option.strip() for option in correction.split("||"))
    edits.append(M2Edit(start, end, kind, corrections))


def format_m2(tokens: Sequence[str], edits: Iterable[M2Edit]) -> str:
    rows = [f"{edit.start} {edit.end}|||{edit.type}|||{'||'.join(edit.corrections)}" for edit in edits]
    annotations = "".join(f"A {row}|||REQUIRED|||-NONE-|||0\n" for row in rows or ["-1 -1|||noop|||-NONE-"])
    return f"S {' '.join(tokens)}\n{annotations}\n"
