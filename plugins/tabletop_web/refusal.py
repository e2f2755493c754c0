"""Why the server will not do what a visitor asks."""

from __future__ import annotations


class Refusal(Exception):
    """Its words are for the visitor, and `status` is for HTTP."""

    def __init__(self, words: str, status: int = 400) -> None:
        super().__init__(words)
        self.status = status
