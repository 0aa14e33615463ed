"""The ways users reach the checker."""
