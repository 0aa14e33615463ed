"""The layers that need another library: Stanza's part-of-speech tags and spaCy's noun phrases."""

import tempfile
from collections.abc import Collection
from itertools import chain
from pathlib import Path

import numpy as np

from gec_cli.confusion.keys import word_keys
from gec_cli.confusion.layers import PHRASES, POS, Labeller, Sentences
from gec_cli.confusion.slots import FOLLOWS_VERB_OR_PREPOSITION, STARTS_NOUN_PHRASE
from gec_cli.errors import GecError, needing_extra

TAGGER_FOLDER, TAGGER_FILE = "tagger", "tagger.pt"
_SPACY_MODEL = "en_core_web_sm"


def labellers(layers: Collection[str], tagger: Path | None) -> dict[str, Labeller]:
    found: dict[str, Labeller] = {}
    if POS in layers:
        found[POS] = Tagger(tagger)
    if PHRASES in layers:
        found[PHRASES] = Phrases()
    return found


def locate_tagger(folder: Path) -> Path:
    """The file that `gec train-tagger -o FOLDER` wrote."""
    for path in (folder / TAGGER_FOLDER / TAGGER_FILE, folder / TAGGER_FILE):
        if path.is_file():
            return path
    raise GecError(f"{folder}: holds no tagger; gec train-tagger writes one")


class Tagger:
    """Penn tags from a tagger file, or else from Stanza's English model. Nothing is downloaded."""

    def __init__(self, path: Path | None) -> None:
        with needing_extra("train", "part-of-speech tagging"):
            import stanza

        options = {"tokenize_pretokenized": True, "download_method": None, "logging_level": "CRITICAL"}
        try:
            with tempfile.TemporaryDirectory() as scratch:
                if path:
                    # Stanza reads its list of downloads even when it is to use none of them.
                    (Path(scratch) / "resources.json").write_text("{}")
                    options |= {"dir": scratch, "allow_unknown_language": True, "pos_model_path": str(path)}
                self._pipeline = stanza.Pipeline("en", processors="tokenize,pos", **options)
        except Exception as error:  # Stanza and torch raise many kinds, with no common base.
            if path:
                raise GecError(f"{path}: not a tagger that Stanza can load") from error
            advice = "run stanza.download('en'), or name a --tagger from gec train-tagger"
            raise GecError(f"Stanza's English model is not installed: {advice}") from error

    def tags(self, sentences: Sentences) -> list[str]:
        """One for each token, in order."""
        filled = [list(sentence) for sentence in sentences if sentence]
        return [word.xpos for word in self._pipeline(filled).iter_words()] if filled else []

    def __call__(self, sentences: Sentences) -> np.ndarray:
        return word_keys(self.tags(sentences))


class Phrases:
    """Flags each token by the paper's two parser-based rules for the gap before it."""

    def __init__(self) -> None:
        with needing_extra("eval", "finding noun phrases"):
            import spacy

        try:
            self._parser = spacy.load(_SPACY_MODEL, exclude=["ner", "lemmatizer"])
        except OSError:
            raise GecError(f"noun phrases need a model: python -m spacy download {_SPACY_MODEL}") from None

    def __call__(self, sentences: Sentences) -> np.ndarray:
        from spacy.tokens import Doc

        flags = []
        for parsed in self._parser.pipe(Doc(self._parser.vocab, list(words)) for words in sentences):
            starts = {chunk.start for chunk in parsed.noun_chunks if chunk.root.pos_ != "PRON"}
            follows = {token.i + 1 for token in parsed if token.pos_ in ("VERB", "AUX", "ADP")}
            flags.append(
                [
                    STARTS_NOUN_PHRASE * (index in starts) | FOLLOWS_VERB_OR_PREPOSITION * (index in follows)
                    for index in range(len(parsed))
                ]
            )
        return np.fromiter(chain.from_iterable(flags), np.uint32)
