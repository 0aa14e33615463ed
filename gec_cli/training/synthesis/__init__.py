"""Errors put into correct text."""
