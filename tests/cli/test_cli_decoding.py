import codecs
import random

import pytest

from gec_cli.errors import GecError
from gec_cli.text.decoding import Encoding, decode, decode_stream

RANGES = [
    (0x01, 0x1F),
    (0x20, 0x7E),
    (0x80, 0xFF),
    (0x300, 0x6FF),
    (0x2000, 0x2BFF),
    (0x4E00, 0x9FFF),
    (0xE000, 0xFEFE),
    (0x1F300, 0x1FAFF),
    (0x0A, 0x0A),
]
ENCODINGS = [
    Encoding(),
    Encoding("utf_8", codecs.BOM_UTF8),
    Encoding("utf_16_le", codecs.BOM_UTF16_LE),
    Encoding("utf_16_be", codecs.BOM_UTF16_BE),
]


def cut_at_random(data, rng):
    cuts = sorted(rng.randrange(len(data) + 1) for _ in range(rng.choice([0, 2, 40])))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]


@pytest.mark.parametrize("encoding", ENCODINGS, ids=str)
def test_unicode_is_never_misread_however_it_is_cut(encoding):
    rng = random.Random(0)
    for _ in range(300):
        ranges = rng.sample(RANGES, rng.randint(1, 3))
        text = "".join(chr(rng.randint(*rng.choice(ranges))) for _ in range(rng.choice([1, 2, 5, 40, 600])))
        parts = list(decode_stream(cut_at_random(encoding.encode(text), rng)))
        assert "".join(decoded for decoded, _ in parts) == text
        assert parts[-1][1] == encoding


@pytest.mark.parametrize("text", ["é", "It’s", "£5 – “so”\r\nnaïve", "plain\n" * 5000 + "café"], ids=len)
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == (text, Encoding("cp1252"))


@pytest.mark.parametrize("chunks", [[b"a\n\xef\xbb\xbfb"], [b"a\n", b"\xef\xbb\xbfb"]])
def test_a_byte_order_mark_counts_only_at_the_start(chunks):
    parts = list(decode_stream(chunks))
    assert ("".join(text for text, _ in parts), parts[-1][1]) == ("a\n\ufeffb", Encoding())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a\0b", "binary"),
        ("no mark".encode("utf_16_le"), "byte order mark"),
        (b"\x81\x8d", "not text"),
        (b"caf\xc3\xa9\nthe caf\xe9 here", "(?s)starts as UTF-8 .*the caf"),
        (b"\xff\xfea\0b", "starts as UTF-16"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(GecError, match=cause):
        decode(data)
