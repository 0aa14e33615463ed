"""Errors as LanguageTool's clients expect them: plain text that starts with `Error: `."""

from starlette.exceptions import HTTPException as Refusal
from starlette.responses import PlainTextResponse

__all__ = ["Refusal", "error_response", "error_text", "too_long"]


def too_long(max_length: int) -> Refusal:
    return Refusal(413, f"the text is over this server's limit of {max_length} characters")


def error_text(reason: str) -> str:
    return f"Error: {reason}\n"


def error_response(refusal: Refusal) -> PlainTextResponse:
    return PlainTextResponse(error_text(refusal.detail), refusal.status_code, refusal.headers)
