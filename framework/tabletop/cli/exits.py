"""Turns every way that a command can end into a message and an exit status."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from tabletop.cli import INTERRUPTED as INTERRUPTED
from tabletop.diagnostics import RulesError, TabletopError
from tabletop.environment.extras import extra_with, needs_extra
from tabletop.shell import is_windows
from tabletop.wording import describe, printable_lines

FAULT, WRONG_USAGE = 1, 2


class UsageError(TabletopError):
    """The command line itself is wrong."""


def guarded(command: Callable[[], int | None]) -> int:
    _tolerate_any_text()
    _recognise_closed_pipes()
    try:
        try:
            return command() or 0
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        _tell(f"error: {stop.code}")
    except KeyboardInterrupt:
        _tell("")
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return 0  # the reader, such as `head`, has had all it wanted
    except Exception as fault:
        if os.environ.get("TABLETOP_DEBUG"):
            raise
        _tell(message_for(fault))
        if isinstance(fault, UsageError):
            return WRONG_USAGE
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    return FAULT


def message_for(fault: Exception) -> str:
    if isinstance(fault, RulesError):
        return str(fault)
    if isinstance(fault, TabletopError):
        return f"error: {fault}"
    if isinstance(fault, OSError) and fault.strerror:
        return f"error: {f'{fault.filename}: ' if fault.filename else ''}{fault.strerror}"
    return f"error: Tabletop itself failed: {describe(fault)}\n{_HOW_TO_DEBUG}"


_HOW_TO_DEBUG = "help: run it again with TABLETOP_DEBUG=1 to see where"


@contextlib.contextmanager
def plugin_code(what: str) -> Iterator[None]:
    """Puts the blame for a crash on the plugin's part that is running."""
    try:
        yield
    except BrokenPipeError:
        raise
    except TabletopError as fault:
        missing = fault.__cause__
        if isinstance(missing, ImportError) and (extra := extra_with(missing.name or "")):
            problem = str(fault).partition("\nhelp: ")[0]  # A plugin does not know the installer.
            raise TabletopError(f"{problem}\nhelp: {needs_extra(extra)}") from missing
        raise
    except Exception as failure:
        raise TabletopError(f"{what} failed: {describe(failure)}\n{_HOW_TO_DEBUG}") from failure


def warn(message: str) -> None:
    _tell(f"warning: {message}")


def _tell(message: str) -> None:
    with contextlib.suppress(OSError):
        print(printable_lines(message), file=sys.stderr)


def _tolerate_any_text() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell, as in `<&-`
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                stream.reconfigure(errors="replace")


class _WindowsOutput(io.FileIO):
    """Windows calls a write to a closed pipe an invalid argument."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as fault:
            if fault.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from fault
            raise


def _recognise_closed_pipes() -> None:
    old = sys.__stdout__
    if is_windows() and old and old is sys.stdout and not old.isatty():
        old.flush()
        buffer = io.BufferedWriter(_WindowsOutput(old.fileno(), "w", closefd=False))
        is_eager = getattr(old, "write_through", False)  # as after `python -u`
        sys.stdout = io.TextIOWrapper(buffer, old.encoding, old.errors, line_buffering=is_eager)


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain of the same fault."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
