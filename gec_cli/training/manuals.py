"""The sentences of HTML manuals, one a line, as the checker reads them: code stands as a placeholder.

python -m gec_cli.training.manuals WORDS FOLDER... > sentences.txt
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from gec_cli.text.document import Role
from gec_cli.text.language import is_prose
from gec_cli.text.readers import read
from gec_cli.text.sentences import has_end_mark, split
from gec_cli.text.tokens import tokenize

_SHORTEST, _LONGEST = 4, 40
# Without a limit, one long reference page would be the whole sample.
_MOST_OF_A_PAGE = 150
_LARGEST_PAGE = 400_000
# Generated source listings, and logs that nobody edits.
_NOT_EDITED = ("_modules", "_sources", "src", "release", "change", "index", "news")


def sample(folder: Path, words: int) -> Iterator[str]:
    """About `words` words of different sentences, from pages in a fixed, shuffled order."""
    pages = sorted(
        page
        for page in folder.rglob("*.html")
        if page.is_file()
        and page.stat().st_size <= _LARGEST_PAGE
        and not any(part.lower().startswith(_NOT_EDITED) for part in page.relative_to(folder).parts)
    )
    random, seen = Random(0), set()
    for page in random.sample(pages, len(pages)):
        found = [sentence for sentence in dict.fromkeys(_sentences(page)) if sentence not in seen]
        for sentence in random.sample(found, min(len(found), _MOST_OF_A_PAGE)):
            seen.add(sentence)
            yield sentence
            words -= len(sentence.split())
            if words <= 0:
                return


def _sentences(page: Path) -> Iterator[str]:
    for block in read(page.read_text("utf-8", "replace"), "html").blocks:
        for _, (text, role, _) in split(block):
            words = text.split()
            is_whole = role != Role.LABEL and (has_end_mark(text) or text.endswith(":"))
            if is_whole and _SHORTEST <= len(words) <= _LONGEST and is_prose(text, tokenize(text)):
                yield " ".join(words)


@click.command(help="Print about WORDS words of sentences from the HTML pages under each folder.")
@click.argument("words", type=click.IntRange(1))
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
def main(words: int, folders: tuple[Path, ...]) -> None:
    for folder in folders:
        sys.stdout.buffer.writelines(f"{sentence}\n".encode() for sentence in sample(folder, words))


if __name__ == "__main__":
    main()
