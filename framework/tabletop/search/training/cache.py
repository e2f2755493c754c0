"""Keeps what training found in the user's cache folder. Any failure here only costs time."""

from __future__ import annotations

import hashlib
import os
import struct
import tempfile
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from tabletop import folders
from tabletop.search.policy.network import TrainedPolicy

_MOST_FILES = 200  # each edit of a ruleset leaves one behind
_HEAD = struct.Struct("<dddq?")
_CHECKSUM = hashlib.sha256().digest_size


def read(key: str, weights_size: int) -> TrainedPolicy | None:
    size, path = _CHECKSUM + _HEAD.size + weights_size, _path(key)
    try:
        if not path.is_file() or path.stat().st_size != size:
            return None
        content = path.read_bytes()
    except OSError:
        return None
    body = content[_CHECKSUM:]
    if content[:_CHECKSUM] != _checksum(key, body):
        return None
    with suppress(OSError):
        path.touch()  # the least recently used files are the first to go
    return TrainedPolicy(body[_HEAD.size :], *_HEAD.unpack_from(body))


def name(key: str) -> str:
    """The file's path in the cache folder."""
    return f"policies/{key}.weights"


def encode(key: str, policy: TrainedPolicy) -> bytes:
    weights, *head = astuple(policy)
    body: bytes = _HEAD.pack(*head) + weights
    return _checksum(key, body) + body


def write(key: str, policy: TrainedPolicy) -> None:
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, suffix=path.suffix)
        try:
            with open(handle, "wb") as file:
                file.write(encode(key, policy))
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
        kept = sorted(path.parent.glob(f"*{path.suffix}"), key=lambda file: -file.stat().st_mtime)
        for stale in kept[_MOST_FILES:]:
            stale.unlink()


def _path(key: str) -> Path:
    return folders.cache_folder() / name(key)


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).digest()
