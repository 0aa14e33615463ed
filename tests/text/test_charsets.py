import pytest

from gec_cli.errors import GecError
from gec_cli.text.decoding import decode, decode_stream


@pytest.mark.parametrize(
    ("declaration", "codec", "words"),
    [
        ('<meta charset="Shift_JIS">', "shift_jis", "東京"),
        ("<META http-equiv=Content-Type content='text/html; charset=koi8-r'>", "koi8_r", "Москва"),
        ('<?xml version="1.0" encoding="ISO-8859-2"?>', "iso8859_2", "Łódź"),
        ("<meta charset=iso-2022-jp>", "iso2022_jp", "東京"),
        ("<meta charset=latin1>", "cp1252", "it’s"),
        ("<meta charset=koi8-r>", "utf_8", "Москва"),
        ("<!-- <meta charset=koi8-r> --><meta charset=rot13>", "cp1252", "café"),
    ],
)
def test_a_page_is_read_as_it_declares_and_written_back(declaration, codec, words):
    page = f"{declaration}<p>We saw {words} there."
    text, encoding = decode(page.encode(codec), "html")
    assert (text, encoding.encode(text)) == (page, page.encode(codec))


def test_a_page_that_is_not_as_it_declares_is_refused():
    with pytest.raises(GecError, match="declares the charset EUC_JP"):
        decode(b"<meta charset=euc-jp><p>caf\xe9 here", "html")


@pytest.mark.parametrize("word", ["café", "it’s", "Москва", "東京", "🎉"])
def test_two_encodings_are_refused_however_the_file_is_cut(word):
    data = "A naïve plan.\n".encode("cp1252") + f"The {word} here.\n".encode()
    for chunks in ([data], [bytes([byte]) for byte in data]):
        with pytest.raises(GecError, match=r"two encodings|does not go on so"):
            list(decode_stream(chunks))


def test_windows_1252_that_is_by_chance_valid_utf_8_in_places():
    text = "“CAFÉ” and “café…”, or „Fuß“"
    assert decode(text.encode("cp1252"))[0] == text
