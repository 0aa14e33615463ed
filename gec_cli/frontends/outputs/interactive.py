"""`--interactive`: the writer decides on each finding."""

import re
import shutil
import sys
from dataclasses import replace

import click

from gec_cli.english.words import is_word
from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.settings import add_word
from gec_cli.frontends.outputs.reports.pretty import described
from gec_cli.frontends.system.terminal import complain, wants_colour
from gec_cli.text.finding import Finding, Splice
from gec_cli.text.projection import project, spanning, unpadded
from gec_cli.text.prose_index import ProseIndex

_LABELS = {
    "y": "[y]es, fix it",
    "n": "[n]o, skip",
    "e": "[e]dit",
    "a": "[a]dd the word",
    "q": "[q]uit and save",
}
_ANSWERS = {word: word[0] for word in ("yes", "no", "edit", "add", "quit", *_LABELS)}
_WORD = re.compile(r"[^\W\d_][\w'’-]*")


class Interview:
    """Asks on standard error, and reads the answers from standard input, a line each."""

    def __init__(self) -> None:
        self.has_quit = False
        self.added_words: set[str] = set()

    def accepted(self, part: Part, findings: list[Finding]) -> list[Finding]:
        """Each is marked safe, so that it is applied."""
        fixes: list[Finding] = []
        taken: list[Splice] = []
        for number, finding in enumerate(findings, 1):
            if self.has_quit:
                break
            if _unknown_word(part, finding).lower() in self.added_words:
                continue
            taken = [change for change in taken if change.end >= finding.start]
            description = described(part, finding, shutil.get_terminal_size().columns)
            click.echo(f"\n{description}", err=True, color=wants_colour(sys.stderr))
            if fix := self._decide(part, finding, f"({number}/{len(findings)})", taken):
                fixes.append(replace(fix, safe=True))
                taken += fix.splices
        return fixes

    def _decide(self, part: Part, finding: Finding, count: str, taken: list[Splice]) -> Finding | None:
        word = _unknown_word(part, finding)
        keys = ["y"] * bool(finding.splices) + ["n", "e"] + ["a"] * bool(word) + ["q"]
        while True:
            typed = _ask(f"{count} {'  '.join(_LABELS[key] for key in keys)}: ")
            answer = "q" if typed is None else _ANSWERS.get(typed.lower())
            if answer not in keys:
                continue
            try:
                if answer == "y":
                    return _apart_from(taken, finding)
                if answer == "e":
                    typed = _ask("Write instead (leave empty to remove it): ")
                    return _apart_from(taken, _edited(part, finding, typed))
                if answer == "a":
                    complain(f"added '{word}' to {add_word(part.source.name, word)}")
                    self.added_words.add(word.lower())
            except GecError as error:
                complain(str(error))
                continue
            self.has_quit = answer == "q"
            return None


def _apart_from(taken: list[Splice], fix: Finding | None) -> Finding | None:
    """The writer's own edit may take a space, or a cell's padding, that another fix counts on."""
    if fix and any(old.start < new.end and new.start < old.end for old in taken for new in fix.splices):
        raise GecError("that touches a fix that you have accepted; skip it now, and run gec again")
    return fix


def _ask(prompt: str) -> str | None:
    """None at the end of the input."""
    click.echo(prompt, nl=False, err=True)
    # Bytes that are not text must not end the session, and lose what was accepted.
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "surrogateescape") if sys.stdin else ""
    if not (line and sys.stdin.isatty()):
        click.echo(err=True)
    return line.strip() if line else None


def _unknown_word(part: Part, finding: Finding) -> str:
    word = unpadded(finding, part.document.text).original
    return word if finding.rule == "spelling" and _WORD.fullmatch(word) and not is_word(word) else ""


def _edited(part: Part, finding: Finding, typed: str | None) -> Finding | None:
    """The writer types prose, which is spaced like the suggestion and escaped for the markup."""
    if typed is None:
        return None
    part.encoding.encode(typed)
    block, start, end = ProseIndex(part.document).locate(finding)
    spacing = block.text[start:end] or finding.replacement or ""
    if typed:
        typed = " " * spacing.startswith(" ") + typed + " " * spacing.endswith(" ")
    elif start == end:
        return None
    elif spacing == spacing.strip():
        # A removed word takes a space with it.
        if block.text[start - 1 : start] == " ":
            start -= 1
        elif block.text[end : end + 1] == " ":
            end += 1
    splices = project(part.document, block, Splice(start, end, typed))
    if not splices:
        raise GecError("that edit cannot be made without changing the markup or the line breaks")
    return replace(spanning(finding, part.document.text, splices), splices=tuple(splices))
