"""Confusion-set classifiers (Grundkiewicz and Junczys-Dowmunt), as they run on text."""
