import pytest
from hypothesis import given
from hypothesis import strategies as st

from gec_cli.text.alignment import align, changes
from gec_cli.text.benchmark_tokens import detokenize, split
from gec_cli.text.tokens import PLACEHOLDER, Kind, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("She doesn’t know, does she?", "She doesn't know , does she ?"),
        ("“My sister’s,” he said.", '" My sister\'s , " he said .'),
        ("It costs $4.50 (plus 8%).", "It costs $ 4.50 ( plus 8 % ) ."),
        ("A well-known U.S. firm, e.g. this one", "A well - known U.S. firm , e.g. this one"),
        ("Wait...then go—now", "Wait ... then go — now"),
        ("cafe\u0301 of\u00adfice", "café office"),
    ],
)
def test_words(text, words):
    assert [token.text for token in tokenize(text)] == words.split()


@pytest.mark.parametrize(
    "code",
    [
        *"https://example.org/teh?a=1 www.example.org me@example.org /usr/teh ./run ~/notes C:\\teh".split(),
        *"src/teh/a teh.txt .gitignore snake_case --teh-flag $HOME #tag teh() a::b x=1".split(),
        "`a apple`",
        PLACEHOLDER,
    ],
)
def test_code_is_one_opaque_token(code):
    opaque = [token.text for token in tokenize(f'See ("{code}"), then go.') if token.kind == Kind.OPAQUE]
    assert opaque == [code]


@pytest.mark.parametrize(
    "word", ["camelCase", "iPhone", "utf8", "and/or", "fmt.Println", "file(s)", "C++", "мир", "🎉"]
)
def test_literals_cannot_be_edited(word):
    assert not any(token.editable for token in tokenize(word) if token.text != ")")


@given(st.text())
def test_tokens_are_in_order_and_leave_out_only_blanks(text):
    end = 0
    for token in tokenize(text):
        assert end <= token.start < token.end
        assert not text[end : token.start].replace("\u200b", "").replace("\ufeff", "").strip()
        assert token.text
        end = token.end
    assert not text[end:].replace("\u200b", "").replace("\ufeff", "").strip()


def test_benchmark_tokens_become_typed_text():
    tokens = "He said , \" I do n't like my parents ' well - known ( old ) dog . \"".split()
    text, spans = detokenize(tokens)
    assert text == "He said, \"I don't like my parents' well-known (old) dog.\""
    assert [text[start:end] for start, end in spans] == tokens


def test_typed_words_become_benchmark_tokens():
    assert split("doesn't, can't. It's Ann's") == "does n't , ca n't . It 's Ann 's".split()


def test_alignment_prefers_like_words():
    source, target = "He go to school every day alot".split(), "He goes to the school everyday a lot".split()
    found = [(source[a:b], target[c:d]) for a, b, c, d in changes(source, target)]
    assert found == [
        (["go"], ["goes"]),
        ([], ["the"]),
        (["every", "day"], ["everyday"]),
        (["alot"], ["a", "lot"]),
    ]


@given(*[st.lists(st.sampled_from(["a", "b", "ab", ","]), max_size=8)] * 2)
def test_links_cover_both_sides(source, target):
    links = align(source, target)
    assert [word for link in links for word in source[link.start : link.end]] == source
    assert [word for link in links for word in target[link.target_start : link.target_end]] == target
