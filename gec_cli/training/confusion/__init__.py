"""Trains the word classes, the tagger and the confusion-set classifiers."""
