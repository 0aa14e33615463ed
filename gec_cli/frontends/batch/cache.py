"""Sentences' answers, kept between runs in a form that holds no text.

A sentence is known by a checksum. Its answer quotes some of its words, so it is sealed with a second checksum
that is never stored: only someone who already has the sentence can read it.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b, shake_256
from pathlib import Path

MOST_BYTES = 64_000_000
_FILE = "answers-1.sqlite3"
_KEY_BYTES = 16
_TAG_BYTES = 8
_KEYS_IN_QUERY = 500
# Checking again is better than a longer wait for another run.
_LOCK_SECONDS = 2
_TABLE = "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, sealed BLOB, day INTEGER) WITHOUT ROWID"
_FORGET_HALF = """DELETE FROM answers WHERE key IN
    (SELECT key FROM answers ORDER BY day LIMIT (SELECT count(*) / 2 + 1 FROM answers))"""
_SIZE = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


def cache_folder() -> Path | None:
    if named := os.environ.get("GEC_CACHE_DIR"):
        return Path(named)
    from platformdirs import user_cache_path

    # A container's user may have no home.
    with suppress(RuntimeError):
        return user_cache_path("gec", appauthor=False)
    return None


class Cache:
    """Never fails: a cache that is damaged, locked or read-only only knows less. For one thread."""

    def __init__(self, folder: Path, checker: str) -> None:
        """`checker` tells apart all checkers that could answer differently."""
        self._file = folder / _FILE
        self._checker = blake2b(checker.encode(errors="surrogatepass")).digest()
        self._today = int(time.time() // 86_400)
        self._database: sqlite3.Connection | None = None
        self._open()
        # A damaged file has just been removed.
        if not self._database and not os.path.lexists(self._file):
            self._open()

    def get(self, questions: Sequence[bytes]) -> dict[bytes, bytes]:
        """The answers that it knows. A question is a digest of a sentence and its options."""
        if not self._database:
            return {}
        asked = {key: (question, secret) for question in questions for key, secret in [self._keys(question)]}
        keys, known, stale = list(asked), {}, []
        with self._surviving():
            for start in range(0, len(keys), _KEYS_IN_QUERY):
                some = keys[start : start + _KEYS_IN_QUERY]
                query = f"SELECT key, sealed, day FROM answers WHERE key IN ({','.join('?' * len(some))})"
                for key, sealed, day in self._database.execute(query, some):
                    if key in asked and (answer := _unsealed(sealed, asked[key][1])) is not None:
                        known[asked[key][0]] = answer
                        stale += [(self._today, key)] * (day != self._today)
        self._write("UPDATE answers SET day = ? WHERE key = ?", stale)
        return known

    def put(self, answers: Mapping[bytes, bytes]) -> None:
        keyed = ((*self._keys(question), answer) for question, answer in answers.items())
        rows = [(key, _sealed(answer, secret), self._today) for key, secret, answer in keyed]
        self._write("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _keys(self, question: bytes) -> tuple[bytes, bytes]:
        digest = blake2b(question, key=self._checker).digest()
        return digest[:_KEY_BYTES], digest[_KEY_BYTES:]

    def _open(self) -> None:
        with self._surviving():
            self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._file, timeout=_LOCK_SECONDS)
            # What a power cut damages is noticed, and thrown away.
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute(_TABLE)

    def _write(self, statement: str, rows: Sequence[tuple]) -> None:
        if rows and (database := self._database):
            with self._surviving(), database:
                database.executemany(statement, rows)
                while database.execute(_SIZE).fetchone()[0] > MOST_BYTES:
                    if not database.execute(_FORGET_HALF).rowcount:
                        break

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, UnicodeError) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                with suppress(OSError):
                    self._file.unlink()


def _sealed(answer: bytes, secret: bytes) -> bytes:
    tag = _tag(answer, secret)
    return tag + _masked(answer, secret + tag)


def _unsealed(sealed: object, secret: bytes) -> bytes | None:
    """None if it is damaged."""
    if not isinstance(sealed, bytes):
        return None
    tag = sealed[:_TAG_BYTES]
    answer = _masked(sealed[_TAG_BYTES:], secret + tag)
    return answer if _tag(answer, secret) == tag else None


def _tag(answer: bytes, secret: bytes) -> bytes:
    return blake2b(answer, key=secret, digest_size=_TAG_BYTES).digest()


def _masked(data: bytes, seed: bytes) -> bytes:
    mask = shake_256(seed).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
