"""What shapes a classifier, apart from its set and its data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    features: tuple[str, ...] = ("source", "tokens", "awc")
    slots: str = "awc"
    slot_count: int = 3
    """How often correct text must have a word of the set in a context, for it to make a slot."""
    min_count: int = 2
    max_features: int = 200_000
    native_cost: float = 0.05
    learner_cost: float = 0.02
    """LIBLINEAR's C: the lower, the smaller the weights."""
    seed: int = 1
