"""Spares a client that sends its whole text after every edit: only its changed sentences are checked."""

from gec_cli.frontends.servers.http.parameters import Query
from gec_cli.frontends.servers.scheduler import Edits
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

_MOST_SESSIONS = 16


class Sessions:
    def __init__(self) -> None:
        self._latest: dict[tuple[str, Options], Edits] = {}
        """The edits of each session's last text, the least recent first."""

    def resume(self, query: Query, sentences: set[Sentence], edits: Edits) -> None:
        """Adds to `edits` what the session knows, and keeps that very dictionary for its next text."""
        if query.session is None:
            return
        key = query.session, query.options
        known = self._latest.pop(key, {})
        edits.update((sentence, known[sentence]) for sentence in known.keys() & sentences)
        self._latest[key] = edits
        if len(self._latest) > _MOST_SESSIONS:
            del self._latest[next(iter(self._latest))]
