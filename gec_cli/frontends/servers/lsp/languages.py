"""The syntax that an editor's buffer is read in."""

from pathlib import Path

from pygls.workspace import TextDocument

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.prose_files import is_named_like_code, reads_like_code
from gec_cli.frontends.inputs.settings import Settings
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.readers import DOCX, RECORDS, SYNTAXES

# An editor calls any file that it does not know plain text, so those names say little.
_PLAIN = ("plaintext", "text")
_BY_LANGUAGE = {name: name for name in (*SYNTAXES, *LANGUAGES) if name not in _PLAIN} | {
    "tex": "latex",
    "plaintex": "latex",
    "restructuredtext": "rst",
    "xhtml": "html",
    "rmd": "quarto",
    "gitcommit": "commit",
    "git-commit": "commit",
    "sh": "bash",
    "shellscript": "bash",
    "zsh": "bash",
    "cs": "csharp",
    "dockerfile": "docker",
    "makefile": "make",
    "javascriptreact": "jsx",
    "typescriptreact": "tsx",
    "objc": "objective-c",
    "objective-cpp": "objective-c++",
}


def syntax_of(buffer: TextDocument, settings: Settings) -> str:
    """Code and records that would be read as plain text are refused, as a fix could break them."""
    path, language = Path(buffer.path), buffer.language_id or ""
    named = settings.syntax_of(path)
    if named and named not in (DOCX, *RECORDS):
        return named
    if language in _BY_LANGUAGE:
        return _BY_LANGUAGE[language]
    if (
        named in RECORDS
        or is_named_like_code(path)
        or (language not in _PLAIN and reads_like_code(buffer.source))
    ):
        raise GecError(
            "code or data of an unknown syntax is not checked; the setting 'syntaxes' can name one"
        )
    return "text"
