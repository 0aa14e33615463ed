"""What shapes a classifier, apart from its set and its data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    features: tuple[str, ...] = ("source", "tokens", "awc", "nearby")
    slots: str = "awc"
    slot_count: int = 10
    """How often correct text must have a word of the set in a context, for it to make a slot."""
    slot_share: float = 0.1
    """Or what share of the places between the same two neighbours must have one. 0 turns this rule off."""
    min_count: int = 3
    max_features: int = 235_000
    native_cost: float = 0.1
    learner_cost: float = 0.2
    """LIBLINEAR's C: the lower, the smaller the weights."""
    seed: int = 1
