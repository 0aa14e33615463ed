"""The one exception that users are meant to see."""


class GecError(Exception):
    """The job could not be done. The message is one line that names the cause."""
