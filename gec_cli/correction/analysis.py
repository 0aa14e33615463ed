"""A sentence with what the model made of it."""

from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from gec_cli.confusion.classifiers import Suggestion
from gec_cli.detector.detector import Prediction
from gec_cli.english import grammar
from gec_cli.english.inflections import tags_of
from gec_cli.english.sounds import indefinite_article
from gec_cli.options import Options
from gec_cli.text.finding import TokenProbability
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import Kind, Token

VERB = ("VB", "MD")
NOUN_PHRASE = ("DT", "PRP", "JJ", "NN", "CD")
GERUND_GOVERNORS = grammar.PREPOSITIONS | {"without"}

_TELLING = 0.1
_CLOSED_CLASSES = {
    "RB": grammar.MID_ADVERBS,
    "MD": grammar.MODALS,
    "VB": grammar.AUXILIARIES,
    "DT": grammar.DETERMINERS,
    "PRP": grammar.PRONOUNS,
    "IN": grammar.FUNCTION_WORDS,
}


@dataclass
class Analysis:
    sentence: Sentence
    tokens: list[Token]
    prediction: Prediction = field(repr=False)
    options: Options = field(default_factory=Options, repr=False)
    known_words: Container[str] = field(default=(), repr=False)
    """The words that the heads can write."""
    suggestions: Sequence[Suggestion] = ()

    def __post_init__(self) -> None:
        self.words = [token.text for token in self.tokens]
        self._known_tags: dict[int, Set[str]] = {}

    @property
    def probabilities(self) -> list[TokenProbability]:
        return [(t.start, t.end, error) for t, error in zip(self.tokens, self.prediction.error, strict=False)]

    @cached_property
    def first_word(self) -> int:
        return next((index for index, word in enumerate(self.words) if word[0] not in "\"'([*"), 0)

    @cached_property
    def is_all_capitals(self) -> bool:
        return self.sentence.text.isupper() and len(self.tokens) > 3

    @cached_property
    def total_error(self) -> float:
        return sum(self.prediction.error)

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def lower(self, index: int) -> str:
        return self.word(index).lower()

    def errors(self, start: int, end: int) -> list[float]:
        """The error probabilities of tokens `start:end`, or of the one after a gap."""
        return self.prediction.error[max(start, 0) : max(end, start + 1)]

    def may_be(self, index: int, *tags: str) -> bool:
        """Whether the word's Penn tag can start like one of these."""
        return any(tag.startswith(tags) for tag in self._tags(index))

    def must_be(self, index: int, *tags: str) -> bool:
        """The same as `may_be`, if the model tags words."""
        found = self._tags(index)
        return bool(found) and all(tag.startswith(tags) for tag in found)

    def _tags(self, index: int) -> Set[str]:
        if index not in self._known_tags:
            self._known_tags[index] = self._tags_here(index)
        return self._known_tags[index]

    def _tags_here(self, index: int) -> Set[str]:
        """The model's tag or, for a model that gives none, every tag that the word can have."""
        if not self.word(index):
            return set()
        tag = self.prediction.tags[index] if self.prediction.tags else ""
        # A wrong word can mislead the tagger. How the heads would inflect it shows what it is meant for.
        wanted = suspect.operations if (suspect := self.prediction.suspects.get(index)) else {}
        inflections = [name for name in wanted if name.startswith(("NN", "VB")) and wanted[name] >= _TELLING]
        meant = max(inflections, key=wanted.__getitem__, default="")[:2]
        if tag and tag.startswith(meant):
            return {tag}
        return self._possible_tags(index, meant)

    def _possible_tags(self, index: int, meant: str) -> Set[str]:
        word, before = self.word(index), self.lower(index - 1)
        if closed := [tag for tag, words in _CLOSED_CLASSES.items() if grammar.expand(word)[0] in words]:
            return {closed[0]}
        if word.istitle() and not self.starts_sentence(index):
            return {"NNP"}
        tags = tags_of(word.lower())
        is_adjective = "JJ" in tags_of(before) and before not in grammar.MID_ADVERBS
        in_noun_phrase = is_adjective or before in grammar.DETERMINERS or before in grammar.NUMBERS
        likely = {tag for tag in tags if tag.startswith(meant)}
        return (likely - {"VB", "VBZ"} if in_noun_phrase and not meant else likely) or tags

    def is_placeholder(self, index: int) -> bool:
        """Code, maths, a citation or an address: neither its number nor its sound is known."""
        return 0 <= index < len(self.tokens) and self.tokens[index].kind == Kind.OPAQUE

    def article_before(self, word: str) -> str | None:
        """ "a" or "an", if its sound is known. Among other capitals, it is no initialism."""
        return indefinite_article(word.lower() if self.is_all_capitals else word)

    def is_spaced(self, index: int) -> bool:
        """Whether there is a space before this token. The ends of the sentence count as spaces."""
        return not 0 < index < len(self.tokens) or self.tokens[index].start > self.tokens[index - 1].end

    def starts_sentence(self, index: int) -> bool:
        before = self.word(index - 1)
        opens_quotation = before in ('"', "'") and not self.is_spaced(index)
        return (
            index <= self.first_word
            or before in (".", "!", "?")
            or (opens_quotation and self.word(index)[:1].isupper())
        )

    def skip(self, index: int, step: int, *tags: str) -> int:
        """The first position from `index`, in this direction, whose word need not have one of these tags."""
        reach = range(index, index + 8 * step, step)
        return next((at for at in reach if not self.must_be(at, *tags)), reach.stop)

    def governor(self, index: int) -> str:
        """The auxiliary, "to" or preposition that settles the form of a verb at this position, if any."""
        if self.lower(index - 1) in GERUND_GOVERNORS:
            return self.lower(index - 1)
        at = self.skip(index - 1, -1, "RB")
        subject = self.skip(at, -1, *NOUN_PHRASE)
        # In a question, the subject stands between: "Have you seen", "what does this word mean".
        asks = not grammar.QUESTION_WORDS.isdisjoint(map(self.lower, (subject - 1, subject - 2)))
        if (
            subject < at
            and (subject == self.first_word or asks)
            and self.lower(subject - 1) not in grammar.SUBJECT_PRONOUNS
        ):
            at = subject if self.words[-1] == "?" or self.lower(subject) in grammar.DO else at
        word = [part for part in grammar.expand(self.word(at)) if part != "not"][-1:]
        return word[0] if word and (word[0] in grammar.AUXILIARIES or word[0] == "to") else ""
