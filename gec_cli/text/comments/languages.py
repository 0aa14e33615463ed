"""The programming languages whose comments are read. Importing this loads no lexer."""

from typing import NamedTuple

Delimiters = tuple[tuple[str, str], ...]


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    line_markers: tuple[str, ...]
    """What starts a comment that runs to the end of its line; the usual one first."""
    delimiters: Delimiters = ()
    """What opens and closes a block comment."""
    file_names: tuple[str, ...] = ()

    def comment(self, text: str) -> str:
        return f"{self.line_markers[0]} {text}" if self.line_markers else f" {text} ".join(self.delimiters[0])


def _language(suffixes: str, markers: str, *delimiters: str, names: str = "") -> Language:
    pairs = tuple((opener, closer) for opener, closer in map(str.split, delimiters))
    return Language(tuple(suffixes.split()), tuple(markers.split()), pairs, tuple(names.split()))


_C = "/* */"

# A suffix that languages share, such as .m or .v, is left out: the wrong lexer would take code for comments.
LANGUAGES = {
    "ada": _language(".adb .ads", "--"),
    "awk": _language(".awk", "#"),
    "bash": _language(".sh .bash .zsh .ksh", "#"),
    "c": _language(".c", "//", _C),
    "clojure": _language(".clj .cljs .cljc", ";"),
    "cmake": _language(".cmake", "#", names="CMakeLists.txt"),
    "coffeescript": _language(".coffee", "#"),
    "common-lisp": _language(".lisp", ";", "#| |#"),
    "cpp": _language(".h .cpp .cc .cxx .hpp .hh .hxx .ino", "//", _C),
    "crystal": _language(".cr", "#"),
    "csharp": _language(".cs", "//", _C),
    "css": _language(".css", "", _C),
    "cuda": _language(".cu .cuh", "//", _C),
    "cython": _language(".pyx .pxd", "#"),
    "dart": _language(".dart", "//", _C),
    "docker": _language(".dockerfile", "#", names="Dockerfile Containerfile"),
    "elixir": _language(".ex .exs", "#"),
    "elm": _language(".elm", "--", "{- -}"),
    "emacs-lisp": _language(".el", ";"),
    "erlang": _language(".erl .hrl", "%"),
    "fish": _language(".fish", "#"),
    "fortran": _language(".f90 .f95 .f03 .f08", "!"),
    "fsharp": _language(".fsx .fsi", "//", "(* *)"),
    "gdscript": _language(".gd", "#"),
    "gleam": _language(".gleam", "//"),
    "glsl": _language(".glsl .vert .frag", "//", _C),
    "go": _language(".go", "//", _C),
    "groovy": _language(".groovy .gradle", "//", _C, names="Jenkinsfile"),
    "haskell": _language(".hs", "--", "{- -}"),
    "java": _language(".java", "//", _C),
    "javascript": _language(".js .mjs .cjs", "//", _C),
    "jsx": _language(".jsx", "//", _C),
    "julia": _language(".jl", "#", "#= =#"),
    "kotlin": _language(".kt .kts", "//", _C),
    "less": _language(".less", "//", _C),
    "lua": _language(".lua", "--", "--[[ ]]"),
    "make": _language(".mk .mak", "#", names="Makefile makefile GNUmakefile"),
    "matlab": _language("", "%"),
    "nim": _language(".nim", "#"),
    "nix": _language(".nix", "#", _C),
    "objective-c": _language("", "//", _C),
    "objective-c++": _language(".mm", "//", _C),
    "ocaml": _language(".ml .mli", "", "(* *)"),
    "perl": _language(".pl .pm", "#"),
    "php": _language(".php", "// #", _C),
    "powershell": _language(".ps1 .psm1", "#", "<# #>"),
    "protobuf": _language(".proto", "//", _C),
    "python": _language(".py .pyi .pyw .bzl", "#"),
    "r": _language(".r", "#"),
    "racket": _language(".rkt", ";", "#| |#"),
    "ruby": _language(".rb .rake .gemspec", "#", names="Rakefile Gemfile"),
    "rust": _language(".rs", "//", _C),
    "scala": _language(".scala .sbt", "//", _C),
    "scheme": _language(".scm", ";", "#| |#"),
    "scss": _language(".scss", "//", _C),
    "solidity": _language(".sol", "//", _C),
    "sql": _language(".sql", "--", _C),
    "swift": _language(".swift", "//", _C),
    "systemverilog": _language(".sv .svh", "//", _C),
    "terraform": _language(".tf .hcl", "# //", _C),
    "toml": _language(".toml", "#"),
    "tsx": _language(".tsx", "//", _C),
    "typescript": _language(".ts .mts .cts", "//", _C),
    "vb.net": _language(".vb", "'"),
    "vhdl": _language(".vhd .vhdl", "--"),
    "yaml": _language(".yaml .yml", "#"),
    "zig": _language(".zig", "//"),
}
"""By the name that Pygments has for each."""
