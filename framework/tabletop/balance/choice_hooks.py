"""WebAssembly that bars a side from a subject or makes it use one, and counts what it chooses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.balance.subjects import Subjects
from tabletop.compiler.ir import nodes as ir

# The words of a subject's record. A chance is a choice between moves of it and other moves.
CHANCES, USES, FIRST_USE, _LISTED_AT, _LISTED, RECORD_WORDS = range(6)
BARRED = -1  # in place of the chance at which a subject must be used

_SLOTS = 3  # lookups of an alternative


class ChoiceHooks:
    """`narrow` comes before the tested side's chooser, and `note` after it."""

    def __init__(self, layout: MemoryLayout, moves: MoveList, subjects: Subjects) -> None:
        self._layout, self._moves, self._subjects = layout, moves, subjects
        self.subject = layout.reserve(8)  # under test, or NONE
        self.due = layout.reserve(8)  # the chance, from 1, at which it must be used if not before
        self.size = 8 * RECORD_WORDS * len(subjects.all)
        self.records = layout.reserve(self.size)
        self._choice = layout.reserve(8)  # a number that no earlier one had
        self._rows = layout.reserve(8)  # at that choice, before any was taken away

    def table_for(self, ask: ir.Ask) -> int:
        """For each alternative and slot, a column and the address of its subjects."""
        lookups = (one for slots in self._subjects.lookups(ask) for one in slots)
        entries = [(one.column, self._layout.table(one.subjects, 2)) for one in lookups]
        return self._layout.table([entry for pair in entries for entry in pair], 4)

    def functions(self) -> list[Function]:
        return [self._narrow(), self._note()]

    def _narrow(self) -> Function:
        """Counts the chances in the list, takes moves out of it, and gives its new length."""
        code = Function("narrow", ("rows", "table"), results=1)
        rows, choice = code.local("rows"), code.keep(load(self._choice) + 1)
        code.store(self._choice, 0, choice)
        code.store(self._rows, 0, rows)
        with code.count(rows) as row, self._each_record(code, row) as record:
            is_first = code.keep(_word(_LISTED_AT, record).compare("ne", choice))
            listed = code.keep(select(is_first, 1, _word(_LISTED, record) + 1))
            code.store(8 * _LISTED_AT, record, choice)
            code.store(8 * _LISTED, record, listed)
            chances = _word(CHANCES, record) + is_first - listed.compare("eq", rows)
            code.store(8 * CHANCES, record, chances)
        with code.when(load(self.subject).compare("ge_s", 0)):
            tested, due = code.keep(self._record(load(self.subject))), load(self.due)
            is_listed = _word(_LISTED_AT, tested).compare("eq", choice)
            with code.when(is_listed & _word(_LISTED, tested).compare("ne", rows)):
                is_due = code.keep(
                    _word(CHANCES, tested).compare("eq", due) & _word(USES, tested).is_zero()
                )
                with code.when(is_due | due.compare("eq", BARRED)):
                    code.leave(self._keep_rows(code, tested, is_due))
        code.leave(rows)
        return code

    def _keep_rows(self, code: Function, tested: Value, if_of_it: Value) -> Value:
        kept = code.temporary(0)
        with code.count(code.local("rows")) as row:
            is_of_it = code.temporary(0)
            with self._each_record(code, row) as record:
                code.set(is_of_it, is_of_it | record.compare("eq", tested))
            with code.when(is_of_it.compare("eq", if_of_it)):
                self._moves.copy_row(code, row, kept)
                code.set(kept, kept + 1)
        return kept

    def _note(self) -> Function:
        code = Function("note", ("row", "table"))
        with (
            self._each_record(code, code.local("row")) as record,
            code.when(_word(_LISTED, record).compare("ne", load(self._rows))),
        ):
            with code.when(_word(USES, record).is_zero()):
                code.store(8 * FIRST_USE, record, _word(CHANCES, record))
            code.store(8 * USES, record, _word(USES, record) + 1)
        return code

    @contextmanager
    def _each_record(self, code: Function, row: Value) -> Iterator[Value]:
        """Runs its body with the address of the record of each subject that a move is of."""
        moves = self._moves
        slots = code.keep(code.local("table") + moves.cell(row, 0) * (8 * _SLOTS))
        with code.count(value(_SLOTS)) as slot:
            column, table = (load(at, slots + slot * 8, size=4) for at in (0, 4))
            cell = load(moves.address, (row * moves.cells + column) * 4, size=4, signed=True)
            subject = code.keep(load(0, table + (cell + 1) * 2, size=2, signed=True))
            with code.when(subject.compare("ge_s", 0)):
                yield code.keep(self._record(subject))

    def _record(self, subject: Value) -> Value:
        return subject * (8 * RECORD_WORDS) + self.records


def _word(number: int, record: Value) -> Value:
    return load(8 * number, record)
