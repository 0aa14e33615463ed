"""What one file of a project means for another."""

import json
import subprocess
import sys

import pytest
from prose import prose

from gec_cli.text.readers import project_of


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("definition", "use", "expected"),
    [
        (r"\newcommand{\x}[1]{\textcolor{red}{#1}}", r"\x{big}", "big"),
        (r"\def\x#1{{\color{red}#1}}", r"\x{big}", "big"),
        (r"\newcommand\x{\textcolor{red}}", r"\x{big}", "big"),
        (r"\NewDocumentCommand{\x}{m +m}{\textcolor{#1}{#2}}", r"\x{red}{big}", "big"),
        (r"\newcommand{\y}[1]{#1}\newcommand{\x}[2][red]{\y{\textcolor{#1}{#2}}}", r"\x[blue]{big}", "big"),
        (r"\newcommand{\x}[1]{\texttt{#1}}", r"\x{big}", "□"),
        (r"\newcommand{\x}[1]{\emph{#1}\label{#1}}", r"\x{big}", "□"),
        (r"\newcommand{\x}[1]{[Ann: #1]}", r"\x{big}", "□"),
        ("% \\newcommand{\\x}[1]{#1}", r"\x{big}", "□"),
        (r"\newcommand{\add}[1]{\texttt{#1}}", r"\add{big}", "□"),
        (r"\newcommand{\x}[1]{\textit{#1}}", r"\x{tcp}", "□"),
        (r"\newcommand{\x}[1]{\textit{#1}}", r"\x{big} \x{old town}", "big old town"),
        (r"\newcommand{\x}[1]{\begin{quote}#1\end{quote}}", r"\x{old town}", "□"),
        (r"\newcommand{\x}[1]{\cite{#1}}", r"\x{key}", "□"),
        (r"\newcommand{\x}[1]{}", r"big \x{small}", "big"),
        (r"\newcommand{\deleted}[1]{{\color{red}\sout{#1}}}", r"big \deleted{small}", "big"),
        ("", r"\added[id=a]{big} \deleted{small}", "big"),
        ("", r"\replaced{big}{small}", "big"),
        ("", r"\change[a]{small}{big}", "big"),
        ("", r"\DIFdelbegin \DIFdel{small} \DIFdelend \DIFaddbegin \DIFadd{big} \DIFaddend{}", "big"),
    ],
)
def test_macros_that_pass_text_through(definition, use, expected):
    assert prose(f"{definition}\n\nA {use} bus.", "latex") == [f"A {expected} bus."]


def test_a_macro_for_a_footnote_or_a_heading_is_text_of_its_own():
    source = r"\def\note#1{\footnote{#1}}\def\head#1{\subsection*{#1}}\head{Buses} A bus\note{Or two.} came."
    assert prose(source, "latex") == ["# Buses", "A bus came.", "- Or two."]


def test_macros_come_from_the_main_file_that_reads_the_chapter_in(tmp_path):
    chapter = r"A \red{big} \blue{old} \mine{town} bus."
    files = {
        "another.tex": r"\documentclass{article}\newcommand{\blue}[1]{#1}",
        "main.tex": r"\documentclass{book}\usepackage{url,own}\include{parts/one}\input{main}",
        "own.sty": r"\newcommand{\red}[1]{\textcolor{red}{#1}}",
        "parts/one.tex": chapter,
    }
    write(tmp_path, files)
    assert prose(chapter, "latex", project_of(tmp_path / "parts/one.tex", "latex")) == ["A big □ □ bus."]


def test_glossary_terms_and_titles_that_references_name_are_held_back(tmp_path):
    source = "One thing\n=========\n\nOther\n=====\n\n"
    source += ".. glossary::\n   :sorted:\n\n   a b\n   c : d\n      Text.\n"
    write(tmp_path, {"conf.py": "", "index.md": "See {ref}`it <sub/a:One thing>`.", "sub/a.rst": source})
    expected = ["> # One thing", "# Other", "> # a b", "> # c", "- Text."]
    assert prose(source, "rst", project_of(tmp_path / "sub/a.rst", "rst")) == expected
    assert prose("Other\n=====\n\nSee :ref:`other`.", "rst") == ["> # Other", "See □."]


def test_the_command_uses_the_project_and_names_the_cell(tmp_path):
    cells = [{"cell_type": "code", "source": []}, {"cell_type": "markdown", "source": ["She ate a apple."]}]
    files = {
        "gec.toml": "macros = ['mine']",
        "main.tex": "\\documentclass{book}\\def\\red#1{#1}\n\\begin{document}\\input{one}\\end{document}",
        "one.tex": "\\red{She ate a apple.} \\mine{He ate a apple.}",
        "two.ipynb": json.dumps({"cells": cells}),
    }
    write(tmp_path, files)

    def gec(*arguments):
        command = [sys.executable, "-m", "gec_cli", *arguments, "--model", "fast"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    assert gec("correct", "one.tex") == files["one.tex"].replace(" a ", " an ")
    assert "(cell 2, line 1)" in gec("detect", "two.ipynb")
