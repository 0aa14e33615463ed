"""What the detectors say of some words, as the features of a logistic regression."""

from math import exp, log

from gec_cli.correction.edits import Reading

Features = dict[str, float]


def evidence(reading: Reading, start: int, end: int) -> Features:
    """For tokens `start:end`, or for the one after a gap."""
    errors, end = reading.prediction.error, max(end, start + 1)
    here, beside = errors[start:end], errors[max(start - 1, 0) : end + 1]
    features = {
        "bias": 1.0,
        "gate": logit(max(here)),
        "doubt beside": sum(beside) - sum(here),
        # A doubt in an otherwise faultless sentence is likelier to be a false alarm.
        "doubt elsewhere": log(
            0.01 + max(reading.total_error - sum(beside), 0) / max(len(errors) - len(beside), 5)
        ),
        "length": log(min(len(errors), 40) / 20),
    }
    if second_opinion := reading.prediction.screened[start:end]:
        # As a difference, so that the other coefficients still hold when there is no screen.
        features["screen"] = logit(max(second_opinion)) - features["gate"]
    return features


def probability(features: Features, coefficients: Features) -> float:
    return 1 / (1 + exp(-sum(coefficients.get(name, 0.0) * value for name, value in features.items())))


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return log(chance / (1 - chance))
