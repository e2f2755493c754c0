"""A sequence that grows without changing, so that each view can keep its own for almost nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

Item = TypeVar("Item")

_PAGE = 128


class PersistentList(Sequence[Item]):
    """Full pages are shared between a list and those made from it. A slice is a tuple."""

    __slots__ = ("_last", "_pages")

    def __init__(
        self, pages: tuple[tuple[Item, ...], ...] = (), last: tuple[Item, ...] = ()
    ) -> None:
        self._pages = pages
        self._last = last

    def extended(self, items: Iterable[Item]) -> PersistentList[Item]:
        last = (*self._last, *items)
        if len(last) < _PAGE:
            return PersistentList(self._pages, last)
        full = len(last) - len(last) % _PAGE
        pages = tuple(last[start : start + _PAGE] for start in range(0, full, _PAGE))
        return PersistentList(self._pages + pages, last[full:])

    def starts_with(self, other: PersistentList[Item]) -> bool:
        """Quick if this was made from the other, since their pages are then the same objects."""
        count = len(other._pages)
        following = self._pages[count] if count < len(self._pages) else self._last
        return self._pages[:count] == other._pages and following[: len(other._last)] == other._last

    def __len__(self) -> int:
        return len(self._pages) * _PAGE + len(self._last)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        paged = len(self._pages) * _PAGE
        wanted = range(paged + len(self._last))[index]
        if isinstance(wanted, int):
            return self._at(wanted)
        if wanted.step == 1 and paged <= wanted.start <= wanted.stop:
            return self._last[wanted.start - paged : wanted.stop - paged]
        return tuple(map(self._at, wanted))

    def _at(self, index: int) -> Item:
        page, line = divmod(index, _PAGE)
        return (self._pages[page] if page < len(self._pages) else self._last)[line]

    def __iter__(self) -> Iterator[Item]:
        return chain(*self._pages, self._last)

    def __reversed__(self) -> Iterator[Item]:
        return chain(reversed(self._last), chain.from_iterable(map(reversed, self._pages[::-1])))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PersistentList):
            return self._last == other._last and self._pages == other._pages
        return tuple(self) == tuple(other) if isinstance(other, list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(list(self))
