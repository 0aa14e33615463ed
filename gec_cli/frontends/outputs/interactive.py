"""`--interactive`: the writer decides on each finding."""

import re
import shutil
import sys
from dataclasses import replace
from typing import NamedTuple

import click

from gec_cli.correction.kinds import KINDS
from gec_cli.english.words import is_word
from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.settings import add_word
from gec_cli.frontends.outputs.reports.pretty import described
from gec_cli.frontends.system.terminal import complain, printable, wants_colour
from gec_cli.text.finding import Finding, Splice
from gec_cli.text.projection import project, rivals, spanning, unpadded
from gec_cli.text.prose_index import ProseIndex

# Each key's label, and what it does.
_KEYS = {
    "y": ("[y]es", "make the fix; where there are several, a number picks one"),
    "n": ("[n]o", "leave the text as it is"),
    "e": ("[e]dit", "write your own fix"),
    "a": ("[a]dd the word", "add it to the project's words, so that it is not reported again"),
    "u": ("[u]ndo", "take back your last answer in this file"),
    "q": ("[q]uit and save", "keep the fixes so far, and ask no more"),
    "h": ("[h]elp", "show this"),
}
_ANSWERS = {word: word[0] for word in ("yes", "no", "edit", "add", "undo", "quit", "help", *_KEYS)} | {
    "?": "h"
}
_WORD = re.compile(r"[^\W\d_][\w'’-]*")


class _Answer(NamedTuple):
    position: int
    fix: Finding | None = None
    word: str = ""
    """To add to the project's words."""


class Interview:
    """Asks on standard error, and reads the answers from standard input, a line each."""

    def __init__(self) -> None:
        self.has_quit = False
        self._added_words: set[str] = set()
        self._answers: list[_Answer] = []
        """Those for the present file. None takes effect before its end, so each can be undone."""

    def accepted(self, part: Part, findings: list[Finding]) -> list[Finding]:
        """Each is marked safe, so that it is applied."""
        self._answers, position = [], 0
        while position < len(findings) and not self.has_quit:
            if _unknown_word(part, findings[position]).lower() in self._added_words:
                position += 1
            elif answer := self._decide(part, findings, position):
                self._answers.append(answer)
                self._added_words |= {answer.word.lower()} - {""}
                position += 1
            else:
                position, _, word = self._answers.pop()
                self._added_words.discard(word.lower())
        for word in filter(None, (answer.word for answer in self._answers)):
            try:
                complain(f"added '{word}' to {add_word(part.source.name, word)}")
            except GecError as error:
                complain(str(error))
        return [replace(fix, safe=True, held_back=None) for fix in self._fixes()]

    def _fixes(self) -> list[Finding]:
        return [answer.fix for answer in self._answers if answer.fix]

    def _decide(self, part: Part, findings: list[Finding], position: int) -> _Answer | None:
        """None to undo the answer before."""
        finding = findings[position]
        fixes = {str(number): fix for number, fix in enumerate(rivals(finding), 1)}
        word = _unknown_word(part, finding)
        absent = {"y": not fixes, "a": not word, "u": not self._answers}
        keys = [key for key in _KEYS if not absent.get(key)]
        _say(f"\n{_question(part, finding, fixes)}")
        while True:
            typed = _ask(f"({position + 1}/{len(findings)}) {'  '.join(_KEYS[key][0] for key in keys)}: ")
            key = "q" if typed is None else _ANSWERS.get(typed.lower(), typed)
            if key not in (*keys, *fixes):
                continue
            if key == "h":
                _say(_help(finding, keys))
            elif key == "u":
                return None
            elif key in ("n", "a", "q"):
                self.has_quit = key == "q"
                return _Answer(position, word=word if key == "a" else "")
            else:
                try:
                    if key == "e":
                        fix = _edited(part, finding, _ask("Write instead (leave empty to remove it): "))
                    else:
                        fix = fixes["1" if key == "y" else key]
                    taken = [change for earlier in self._fixes() for change in earlier.splices]
                    return _Answer(position, _apart_from(taken, fix))
                except GecError as error:
                    complain(str(error))


def _question(part: Part, finding: Finding, fixes: dict[str, Finding]) -> str:
    lines = [described(part, finding, shutil.get_terminal_size().columns)]
    if finding.held_back:
        lines.append(click.style(f"Not applied unasked, as {finding.held_back}.", dim=True))
    if len(fixes) > 1:
        shown = {
            key: (unpadded(fix, part.document.text).replacement or "").split() for key, fix in fixes.items()
        }
        lines.append(
            "  ".join(f"[{key}] {printable(' '.join(new)) or '(remove)'}" for key, new in shown.items())
        )
    return "\n".join(lines)


def _help(finding: Finding, keys: list[str]) -> str:
    lines = [f"  {key}  {_KEYS[key][1]}" for key in keys]
    if kind := KINDS.get(finding.kind):
        lines += ["", click.wrap_text(kind.explanation), f"  Wrong: {kind.wrong}", f"  Right: {kind.right}"]
    return "\n".join(lines)


def _say(text: str) -> None:
    click.echo(text, err=True, color=wants_colour(sys.stderr))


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
