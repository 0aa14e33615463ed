import pytest

from gec_cli.correction.engines import Engine
from gec_cli.text.benchmark_tokens import detokenize
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import Kind, Token


@pytest.fixture(scope="session")
def tagger():
    """The fast model's tags, for a sentence with a space between every two tokens."""
    engine = Engine.load("neural", "fast")

    def tag(spaced):
        text, spans = detokenize(words := spaced.split())
        tokens = [Token(word, *span, Kind.WORD) for word, span in zip(words, spans, strict=True)]
        return engine.read([Sentence(text)], tokens=[tokens])[0].prediction.tags

    return tag
