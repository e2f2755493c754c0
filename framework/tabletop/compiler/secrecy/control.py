"""Whether a secret decides that the code at one point runs: by a test round it, or by a jump."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy.secrets import CLEAN, Taint, indirect
from tabletop.compiler.secrecy.state import Taints
from tabletop.diagnostics import Place

Jumps = tuple[Taint, ...]  # `Scope.jumped`, from the outermost scope in


@immutable
class Surroundings:
    """What a message can say of the tests round some code."""

    test: Place | None = None  # the nearest that reads a hidden cell or a secret choice
    hidden: Taint = CLEAN  # what that test reads
    in_secret_choice: bool = False  # of one verb among several


@dataclass
class Scope:
    """A block or a loop that is being followed."""

    label: int
    depth: int  # how many bodies were being followed when it began
    is_secret: bool = False  # from its start
    tests: Taint = CLEAN  # of the branches that are open directly inside it
    jumped: Taint = CLEAN  # what has decided whether it was left before this point
    left_under: Surroundings | None = None  # those of such a jump
    at_exits: Taints | None = None


@dataclass
class Cursor:
    body: ir.Body
    next: int = 0


class Control:
    def __init__(self, around: Surroundings, is_secret: bool) -> None:
        self.around = around
        self.scopes = [Scope(ir.END_GAME, 0, is_secret)]
        self.cursors: list[Cursor] = []  # for each body that is being followed, outermost first

    @property
    def is_secret(self) -> bool:
        return any(scope.is_secret or scope.tests or scope.jumped for scope in self.scopes)

    @property
    def surroundings(self) -> Surroundings:
        """With no hidden test round this point, one that may have jumped past it will do."""
        if not self.around.test:
            for scope in reversed(self.scopes):
                if (cause := scope.left_under) and (scope.jumped or scope.is_secret):
                    return replace(self.around, test=cause.test, hidden=indirect(cause.hidden))
        return self.around

    @property
    def jumps(self) -> Jumps:
        return tuple(scope.jumped for scope in self.scopes)

    def resume(self, ways: Sequence[Jumps]) -> None:
        """Goes on from where these ways through the code meet."""
        for scope, *taints in zip(self.scopes, *ways, strict=True):
            scope.jumped = CLEAN.union(*taints)

    @contextmanager
    def scope(self, label: int) -> Iterator[Scope]:
        self.scopes.append(Scope(label, len(self.cursors)))
        yield self.scopes[-1]
        self.scopes.pop()

    @contextmanager
    def under(self, test: Taint) -> Iterator[None]:
        scope = self.scopes[-1]
        outer, scope.tests = scope.tests, scope.tests | test
        yield
        scope.tests = outer

    @contextmanager
    def within(self, around: Surroundings) -> Iterator[None]:
        outer, self.around = self.around, around
        yield
        self.around = outer

    def leave(self, label: int, taints: Taints) -> None:
        """All see whether the game goes on, so ending it makes nothing secret."""
        if label == ir.END_GAME:
            return
        cause = CLEAN
        for scope in reversed(self.scopes):
            cause |= scope.tests | scope.jumped
            if scope.label == label:
                break
        scope.jumped = cause
        if cause and self.surroundings.test:
            scope.left_under = scope.left_under or self.surroundings
        if scope.at_exits:
            scope.at_exits.join(taints)
        else:
            scope.at_exits = taints.copy()

    def with_skipped(self, code: ir.Body) -> ir.Body:
        """The statement being followed is `code`. Adds all that a secret jump in it may skip."""
        left = next((scope for scope in self.scopes if scope.jumped), None)
        for cursor in reversed(self.cursors[left.depth :] if left else ()):
            if not calls.falls_through(code):
                break
            code += cursor.body[cursor.next :]
        return code
