"""A sentence's attention as a grid, beside each token's error probability: in SVG, or in characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

import numpy as np
from rich.cells import cell_len, set_cell_size

from gec_cli.frontends.system.terminal import printable

_LONGEST_LABEL = 24
_SHADES = " ░▒▓█"
_BAR_CHARACTERS = 10

# In pixels. The font has a fixed pitch, so that the labels' width is known without measuring.
_FONT, _CHARACTER, _CELL, _MARGIN, _BAR = 13, 8, 26, 16, 120
_INK, _GREY, _FAINT, _BLUE, _RED = "#1f2328", "#a8b0b8", "#d8dee4", "#0b4fa8", "#c62828"


@dataclass
class Picture:
    tokens: list[str]
    error: np.ndarray
    weights: np.ndarray
    """A row for each token; a column for the start mark, each token and the end mark."""
    caption: str

    @property
    def rows(self) -> list[str]:
        return [_label(token) for token in self.tokens]

    @property
    def columns(self) -> list[str]:
        return ["[start]", *self.rows, "[end]"]

    @property
    def is_word(self) -> list[bool]:
        """For each column."""
        return [False, *(any(map(str.isalnum, token)) for token in self.tokens), False]

    @property
    def darkest(self) -> float:
        """Idle heads rest on the marks and on punctuation, whose shares would wash out the words' own."""
        return float(self.weights[:, self.is_word].max(initial=0.01))

    @property
    def shades(self) -> np.ndarray:
        return np.minimum(self.weights / self.darkest, 1)

    @property
    def legend(self) -> list[str]:
        return [self.caption, f"A row looks at the columns; full colour is {self.darkest:.0%} or more."]


def _label(token: str) -> str:
    # XML has no way to write these two code points.
    text = printable(token).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
    return text if cell_len(text) <= _LONGEST_LABEL else set_cell_size(text, _LONGEST_LABEL - 1) + "…"


def as_characters(picture: Picture) -> str:
    """The columns are too narrow for words, so they bear the rows' numbers."""
    width = max(map(cell_len, picture.rows))
    numbers = "".join(f"{number:>3}" for number in ["[", *range(1, len(picture.tokens) + 1), "]"])
    lines = [*picture.legend, "", f"{'':{width + 5}}{numbers}  error probability"]
    for number, (label, shades, error) in enumerate(
        zip(picture.rows, picture.shades, picture.error, strict=True), 1
    ):
        cells = "".join(_SHADES[round(shade * (len(_SHADES) - 1))] * 3 for shade in shades)
        bar = "■" * round(error * _BAR_CHARACTERS)
        lines.append(f"{number:>3} {set_cell_size(label, width)} {cells}  {error:.2f} {bar}".rstrip())
    return "\n".join(lines) + "\n"


def as_svg(picture: Picture) -> str:
    left = _MARGIN + _CHARACTER * max(map(cell_len, picture.rows)) + _CHARACTER
    top = _MARGIN + 2 * _CELL + _CHARACTER * max(map(cell_len, picture.columns))
    bars = left + _CELL * len(picture.columns) + _MARGIN
    legend_end = _MARGIN + _CHARACTER * max(map(len, picture.legend))
    width = max(bars + _BAR + 5 * _CHARACTER, legend_end) + _MARGIN
    height = top + _CELL * len(picture.tokens) + _MARGIN
    elements = [
        f"<title>{escape(' '.join(picture.rows))}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(picture.legend[0], _MARGIN, _MARGIN + 6, 'font-weight="bold"'),
        _text(picture.legend[1], _MARGIN, _MARGIN + _CELL),
        _text("error probability", bars, top - _CELL // 2),
        *_grid(picture, left, top),
        *_bars(picture, bars, top),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="{_FONT}" fill="{_INK}">\n'
        + "\n".join(elements)
        + "\n</svg>\n"
    )


def _grid(picture: Picture, left: int, top: int) -> Iterator[str]:
    rows, columns, shades, is_word = picture.rows, picture.columns, picture.shades, picture.is_word
    for column, label in enumerate(columns):
        x, y = left + column * _CELL + _CELL // 2, top - _CHARACTER
        yield _text(label, x, y, f'transform="rotate(-90 {x} {y})"')
    for row, label in enumerate(rows):
        y = top + row * _CELL
        yield _text(label, left - _CHARACTER, y + _CELL // 2, 'text-anchor="end"')
        for column, seen in enumerate(columns):
            colour = _BLUE if is_word[column] else _GREY
            hint = escape(f"{label} → {seen}: {picture.weights[row, column]:.1%}")
            yield (
                f'<rect x="{left + column * _CELL}" y="{y}" width="{_CELL}" height="{_CELL}" '
                f'fill="{colour}" fill-opacity="{shades[row, column]:.2f}" stroke="{_FAINT}">'
                f"<title>{hint}</title></rect>"
            )


def _bars(picture: Picture, left: int, top: int) -> Iterator[str]:
    for row, error in enumerate(picture.error):
        middle = top + row * _CELL + _CELL // 2
        for share, colour in ((1, _FAINT), (error, _RED)):
            size = f'width="{share * _BAR:.1f}" height="{_CELL // 2}"'
            yield f'<rect x="{left}" y="{middle - _CELL // 4}" {size} fill="{colour}"/>'
        yield _text(f"{error:.2f}", left + _BAR + _CHARACTER, middle)


def _text(text: str, x: int, y: int, attributes: str = "") -> str:
    """Centred on `y`."""
    return f'<text x="{x}" y="{y}" dy="0.35em" {attributes}>{escape(text)}</text>'
