"""A dataclass for the compiler's trees, whose fields mypy lets nothing assign to.

There are over two hundred such classes, and every run makes them all. A frozen dataclass takes
five times as long to make as one of these, and its instances nearly three times as long.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

Class = TypeVar("Class", bound=type)


@overload
def immutable(cls: Class, /) -> Class: ...
@overload
def immutable(*, eq: bool = True, slots: bool = False) -> Callable[[Class], Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: Any = None, /, *, eq: bool = True, slots: bool = False) -> Any:
    if cls is None:
        return lambda later: _made(later, eq, slots)
    return _made(cls, eq, slots)


def _made(plain: type, eq: bool, slots: bool) -> type:
    plain.__doc__ = plain.__doc__ or plain.__name__  # or `dataclass` would work one out
    cls: Any = dataclass(eq=False, repr=False, slots=slots)(plain)
    cls.__repr__ = _repr
    if eq:
        compared = [one.name for one in fields(cls) if one.compare]
        key = attrgetter(*compared) if compared else type
        cls.__eq__ = lambda self, other: (
            other.__class__ is self.__class__ and key(self) == key(other)
        )
        cls.__hash__ = vars(plain).get("__hash__") or (lambda self: hash(key(self)))
    made: type = cls
    return made


def _repr(self: Any) -> str:
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
