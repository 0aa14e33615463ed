"""What each rule is about, in a few words."""

SUMMARIES = {
    "article": "A missing, extra or wrong 'a', 'an' or 'the'",
    "preposition": "A missing, extra or wrong preposition",
    "agreement": "A verb that does not match its subject",
    "verb-form": "The wrong form of a verb",
    "tense": "The wrong tense",
    "noun-number": "A singular for a plural, or the reverse",
    "spelling": "A misspelt word",
    "punctuation": "Missing, extra or wrong punctuation",
    "capitalization": "A missing or needless capital letter",
    "word-order": "Words in the wrong order",
    "word-choice": "One word used for another",
    "missing-word": "A word left out",
    "extra-word": "A word too many",
    "other": "Any other error",
}
