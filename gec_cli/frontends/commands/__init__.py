"""Thin Click commands."""
