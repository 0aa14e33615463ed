"""Inputs and outputs named .gz or .xz."""

import gzip
import lzma
import random
from functools import partial
from pathlib import Path

import pytest
from cli_samples import RIGHT, WRONG, paths_in, write

from gec_cli.frontends.inputs import parts
from gec_cli.frontends.system import compression

PACK = {"gz": partial(gzip.compress, mtime=0), "xz": partial(lzma.compress, preset=0)}
UNPACK = {"gz": gzip.decompress, "xz": lzma.decompress}
each_kind = pytest.mark.parametrize("kind", PACK)


def numbered(count):
    rng = random.Random(0)
    return "".join(f"We saw teh number {rng.random()}.\n" for _ in range(count)).encode()


@each_kind
def test_the_inner_suffix_names_the_syntax(gec, kind):
    text = f"{WRONG}\n    {WRONG}"
    path = write(f"docs/a.md.{kind}", PACK[kind](text.encode()))
    write(f"docs/LICENSE.txt.{kind}", PACK[kind](WRONG.encode()))
    write(f"docs/a.tar.{kind}", PACK[kind](WRONG.encode()))
    assert gec("correct", path).stdout == text.replace(WRONG, RIGHT, 1)
    assert paths_in(gec("detect", "--format", "json", "docs")) == [str(path)]
    assert "patch cannot apply" in gec("correct", "--diff", path).stderr


@each_kind
def test_files_are_written_back_compressed_as_they_stream(swapping_gec, monkeypatch, kind):
    monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 0)
    monkeypatch.setattr(parts, "LARGEST_TEXT_MB", 0)
    monkeypatch.setattr(compression, "READ_BYTES", 500)
    data = b"\xef\xbb\xbftext\n" + numbered(200)
    # Two streams with padding between them, as `cat` and tape tools make.
    path = write(f"a.csv.{kind}", PACK[kind](data[:999]) + bytes(8) + PACK[kind](data[999:]))
    arguments = ("correct", "--field", "text", path)
    for output in ("b.csv", "b.csv.gz", "b.csv.xz"):
        swapping_gec(*arguments, "-o", output)
        written = Path(output).read_bytes()
        assert UNPACK.get(output[-2:], bytes)(written) == data.replace(b"teh", b"the")
    assert swapping_gec(*arguments, "--in-place").stderr == f"gec: wrote {path} with 200 fixes\n"
    assert UNPACK[kind](path.read_bytes()) == data.replace(b"teh", b"the")
    before = path.stat()
    assert swapping_gec(*arguments, "--in-place").stderr == ""
    assert (path.stat().st_ino, len(list(Path().iterdir()))) == (before.st_ino, 4)


DAMAGE = {
    "cut short": lambda packed: packed[:-9],
    "a changed byte": lambda packed: packed[:900] + bytes([packed[900] ^ 1]) + packed[901:],
    "a bad second stream": lambda packed: packed + b"\x01" + packed[1:],
    "not packed": lambda _: WRONG.encode(),
}


@each_kind
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_archive_is_refused_before_any_output(swapping_gec, monkeypatch, kind, damage):
    monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 0)
    path = write(f"a.txt.{kind}", DAMAGE[damage](PACK[kind](numbered(3000))))
    result = swapping_gec("correct", path, write("b.txt", "teh end\n"))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "the end\n", 1)
    assert result.stderr.startswith((f"gec: {path}: a damaged archive", f"gec: {path}: cannot be unpacked"))


@each_kind
def test_damage_that_shows_late_leaves_the_file_old(swapping_gec, monkeypatch, kind):
    monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 0)
    monkeypatch.setattr(compression, "_TRIAL_CHUNKS", 0)
    packed = PACK[kind](numbered(3000))[:-9]
    path = write(f"a.txt.{kind}", packed)
    assert swapping_gec("correct", "--in-place", path).exit_code == 2
    assert (path.read_bytes(), list(Path().iterdir())) == (packed, [path])


@each_kind
def test_a_bomb_is_refused_before_anything_is_checked(swapping_gec, swapper, kind):
    path = write(f"a.txt.{kind}", PACK[kind](b"Go on.\n" * 300_000) * 500)
    result = swapping_gec("correct", path)
    assert (result.exit_code, result.stdout, swapper.asked) == (2, "", [])
    assert "decompression bomb" in result.stderr


@each_kind
def test_compressed_data_under_another_name_is_named(swapping_gec, kind):
    assert f"only from a file named .{kind}" in swapping_gec("correct", stdin=PACK[kind](b"teh")).stderr
