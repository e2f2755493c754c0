"""Writes a game's main body and its functions. A subclass says how a choice is answered."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import copy

from tabletop import chance as generator
from tabletop import limits
from tabletop.backends.wasm import chance
from tabletop.backends.wasm.card_moves import CardMoves
from tabletop.backends.wasm.expressions import Expressions
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.resuming import Resuming
from tabletop.backends.wasm.storage import Cell, Storage
from tabletop.backends.wasm.storage_plan import piles_read_in_order, promotable
from tabletop.backends.wasm.wat import Function, Value, load, value
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family

# A function's first result is a fault's number, or one of these. NO_FAULT means that it stopped.
NO_FAULT, _RETURNED, _ENDED_GAME = -1, -2, -3

AnyOffer = ir.Offer | ir.OfferCards | ir.OfferRange


class Emitter(ABC):
    """The layout's program must have no notes, and the module needs `shuffle_function`.

    A subclass writes `start` or `restore`, then `play`, and then whatever follows a game.
    Unless it is `resumable`, a pile has its array only if the rules depend on its order.
    Each function is written by a shallow copy of the emitter, with these three of its own.
    """

    code: Function
    values: Expressions
    storage: Storage

    def __init__(
        self, code: Function, layout: MemoryLayout, *, resumable: bool, promote: bool
    ) -> None:
        self.layout = layout
        self.program = layout.program
        self._resumable = resumable
        self._piles = layout.piles if resumable else piles_read_in_order(self.program)
        self._names = {f: f"f{n}" for n, f in enumerate(calls.functions(self.program.body))}
        self._write_to(code, value(0), promotable(self.program) if promote else ())
        self.moves = self.register("moves")
        self.hand_key = self.register("hand_key")
        self.stream = self.register("stream")
        self._ticks = self.register("ticks")
        self._exits: list[tuple[int, str]] = []
        self._on_offer: Callable[[AnyOffer], None] | None = None
        self._on_offer_if: Callable[[Value], None] | None = None

    @abstractmethod
    def choose(self, ask: ir.Ask) -> Value:
        """Puts a legal move in its parameters' locals, and gives its alternative's number.

        It may `stop` instead. The module `offers` has the two usual ways to find the legal moves.
        """

    def register(self, name: str, initial: int = 0) -> Value:
        """A parameter or local of the main body, in a form that every function can read and set."""
        local = self.code.local(name, initial)
        return self.code.share(local) if self._names else local

    def end_hand(self) -> None:
        self.code.set(self.hand_key, chance.mix(self.code, ~self.hand_key))
        self.code.set(self.stream, self.hand_key)

    def store(self, store: ir.Store) -> None:
        cell = self.values.cell(store.variable, store.index)
        self.storage.write(cell, self.values.words(store.value, store.variable.type))

    def start(self, seed: Value) -> None:
        """Sets up a new game."""
        self.code.set(self.hand_key, chance.mix(self.code, seed + generator.STEP))
        self.code.set(self.stream, self.hand_key)
        for variable in self.program.variables:
            initial = ir.Const(variable.initial)
            self.storage.fill(variable, self.values.words(initial, variable.type))
        self._card_moves.gather()

    def restore(self) -> None:
        """Takes up the game in memory, which is stopped at a choice. `play` goes on from there.

        Until it reaches that choice, it goes on reading the site and the locals in memory.
        """
        assert self._resumable
        layout = self.layout
        self._resuming.begin()
        self.code.set(self.moves, load(layout.moves))
        self.code.set(self.hand_key, load(layout.hand_key))
        self.code.set(self.stream, load(layout.stream))
        self.storage.load_promoted()

    def save_choice(self, ask: ir.Ask) -> None:
        """With `save`, leaves a game in memory that `restore` can take up at this choice."""
        self._resuming.save(ask)

    def save(self) -> None:
        self.code.store(self.layout.moves, 0, self.moves)
        self.code.store(self.layout.hand_key, 0, self.hand_key)
        self.code.store(self.layout.stream, 0, self.stream)
        self.storage.save_promoted()

    def play(self) -> Value:
        """Runs until the end, a `stop` or a fault. Gives the fault's number, or NO_FAULT."""
        with self.code.escapable(usual=NO_FAULT) as fault:
            self.body(self.program.body)
        self.code.helpers += (copy(self)._function(function) for function in self._names)
        return fault

    def stop(self, test: Value | None = None) -> None:
        """Leaves `play` with no fault."""
        self.values.fail(NO_FAULT, test)

    def offers(
        self,
        alternative: ir.Alternative,
        on_offer: Callable[[AnyOffer], None],
        on_offer_if: Callable[[Value], None] | None = None,
    ) -> None:
        """Writes the code that finds legal moves, with `on_offer` writing each offer in it.

        `on_offer_if` is given the test around a lone `Offer`, so that it can do without a branch.
        """
        self._on_offer, self._on_offer_if = on_offer, on_offer_if
        self.body(alternative.offers)
        self._on_offer = self._on_offer_if = None

    def score(self, seat: int) -> Value:
        return self.storage.read(Cell(self.program.score, value(self.program.teams[seat])))[0]

    def has_won(self, seat: int) -> Value:
        return self.storage.read(Cell(self.program.wins, value(seat)))[0]

    def body(self, body: ir.Body) -> None:
        entries = [statement for statement in body if self._resuming.may_stop(statement)]
        labels = []
        if entries and (len(entries) > 1 or entries[0] is not body[0]):
            labels = self._seek(entries)
        for statement in body:
            if labels and self._resuming.may_stop(statement):
                self.code.close()
            with self.code.scope():
                self.statement(statement)

    def _write_to(self, code: Function, frame: Value, promoted: Collection[Family] = ()) -> None:
        self.code = code
        self.values = Expressions(code, self.layout, promoted)
        self.storage = self.values.storage
        self._card_moves = CardMoves(self.values, self._piles)
        self._resuming = Resuming(self.values, frame, self._resumable)

    def _function(self, function: ir.Function) -> Function:
        """If a game may resume in it, it also takes its frame, and whether one is resuming."""
        words = [f"p{number}" for number in range(self.layout.width(*function.parameters))]
        extra = ["frame", "is_resuming"] if self._resumes_in(function) else []
        results = 1 + self.layout.width(*function.results)
        code = Function(self._names[function], words + extra, results)
        self._write_to(code, code.local("frame"))
        for word, name in zip(self.storage.local(*function.parameters), words, strict=True):
            code.set(word, code.local(name))
        if extra:
            with code.when(code.local("is_resuming")):
                self._resuming.begin()
        with code.escapable(usual=_RETURNED) as outcome:
            self.body(function.body)
        code.leave(outcome, *self.storage.local(*function.results))
        return code

    def _resumes_in(self, function: ir.Function) -> bool:
        return self._resumable and calls.does(function, ir.Ask)

    def _seek(self, entries: list[ir.Statement]) -> list[str]:
        """Opens a block for each, and has a resuming game leave the one with its site."""
        labels = [self.code.open() for _ in entries][::-1]
        with self.code.when(self._resuming.sought):
            for label, entry in zip(labels[:-1], entries, strict=False):
                self.code.jump(label, self._resuming.is_in(entry))
            self.code.jump(labels[-1])
        return labels

    def statement(self, statement: ir.Statement) -> None:
        code, values = self.code, self.values
        match statement:
            case ir.Assign(local, expr):
                self.storage.assign(self.storage.local(local), values.words(expr, local.type))
            case ir.Store():
                self.store(statement)
            case ir.Draw(local, bound):
                drawn = chance.below(code, self.stream, values.number(bound))
                self.storage.assign(self.storage.local(local), [drawn])
            case ir.If():
                self._if(statement)
            case ir.Block(label, body):
                with self._leavable(label):
                    self.body(body)
            case ir.Loop(label, body):
                with self._leavable(label), code.loop() as again:
                    self.body(body)
                    code.jump(again)
            case ir.Repeat(_, _, ir.Local(low=0) as times, (ir.Tick(fault, steps),)):
                # All that `vectorise` leaves of a loop: its steps, which are counted in one go.
                code.set(self._ticks, self._ticks + values.number(times) * steps)
                values.fail(fault, self._ticks.compare("gt_s", limits.STEPS_BETWEEN_CHOICES))
            case ir.Repeat():
                self._repeat(statement)
            case ir.Exit(label):
                self._exit(label)
            case ir.Call():
                self._call(statement)
            case ir.Tick(fault, steps):
                code.set(self._ticks, self._ticks + steps)
                values.fail(fault, self._ticks.compare("gt_s", limits.STEPS_BETWEEN_CHOICES))
            case ir.Fail(fault):
                values.fail(fault)
            case ir.EndHand():
                self.end_hand()
            case ir.MoveCard():
                self._card_moves.move_card(statement)
            case ir.MoveCards():
                self._card_moves.move_cards(statement)
            case ir.Deal():
                self._card_moves.deal(statement)
            case ir.Shuffle(at):
                self._card_moves.shuffle(at, self.stream)
            case ir.Gather():
                self._card_moves.gather()
            case ir.Offer() | ir.OfferCards() | ir.OfferRange():
                assert self._on_offer is not None
                self._on_offer(statement)
            case ir.Ask():
                self._ask(statement)
            case _:
                raise AssertionError(
                    f"this cannot be written, or is a note that was left in: {statement}"
                )

    @contextmanager
    def _leavable(self, label: int) -> Iterator[str]:
        with self.code.block() as end:
            self._exits.append((label, end))
            yield end
            self._exits.pop()

    def _exit(self, label: int, test: Value | None = None) -> None:
        if ends := [end for known, end in self._exits if known == label]:
            self.code.jump(ends[-1], test)
        else:
            assert label == ir.END_GAME
            self.code.escape(_ENDED_GAME, test)

    def _call(self, call: ir.Call) -> None:
        code, function, resuming = self.code, call.function, self._resuming

        def arguments() -> list[Value]:
            pairs = zip(call.arguments, function.parameters, strict=True)
            return [word for expr, to in pairs for word in self.values.words(expr, to.type)]

        if self._resumes_in(function):
            # A resuming game loads what it needs of the parameters further in.
            passed = [code.temporary(0) for _ in range(self.layout.width(*function.parameters))]
            is_resuming = code.keep(resuming.sought)
            with code.when(is_resuming):
                resuming.arrive(call)
                code.otherwise()
                resuming.save(call)
                for word, argument in zip(passed, arguments(), strict=True):
                    code.set(word, argument)
            passed += [resuming.frame_after(call), is_resuming]
        else:
            passed = arguments()
        results = self.storage.local(*call.results)
        outcome, *given = code.call(self._names[function], *passed, results=1 + len(results))
        if calls.ends_game(function):
            self._exit(ir.END_GAME, outcome.compare("eq", _ENDED_GAME))
        code.escape_unless(outcome, _RETURNED)
        for word, result in zip(results, given, strict=True):
            code.set(word, result)

    def _if(self, statement: ir.If) -> None:
        code = self.code
        if self._resuming.may_stop(statement):
            test = code.temporary(self._resuming.is_in(*statement.then))
            with code.when(self._resuming.sought.is_zero()):
                code.set(test, self.values.number(statement.test))
        else:
            test = self.values.number(statement.test)
        match statement:
            case ir.If(_, (ir.Exit(label),), ()):
                self._exit(label, test)
            case ir.If(_, (ir.Offer(),), ()) if self._on_offer_if:
                self._on_offer_if(test)
            case ir.If(_, (ir.Fail(fault),), ()):
                self.values.fail(fault, test)
            case _:
                with code.when(test):
                    self.body(statement.then)
                    if statement.otherwise:
                        code.otherwise()
                        self.body(statement.otherwise)

    def _repeat(self, repeat: ir.Repeat) -> None:
        code = self.code
        [counter], count = self.storage.local(repeat.counter), self.values.number(repeat.count)
        with self._leavable(repeat.label) as end:
            code.set(counter, 0)  # a resuming game loads it, and the count, at its site
            if count.known is None or count.known <= 0:
                skip = count.compare("le_s", 0)
                code.jump(end, skip & self._resuming.sought.is_zero() if self._resumable else skip)
            with code.loop() as again:
                self.body(repeat.body)
                code.set(counter, counter + 1)
                code.jump(again, counter.compare("lt_s", count))

    def _ask(self, ask: ir.Ask) -> None:
        code = self.code
        with code.block() as done:
            labels = [code.open() for _ in ask.alternatives][::-1]
            if self._resumable:
                self._arrive(ask, labels)
            limit = load(self.layout.move_limit)
            self.values.fail(ask.too_long, self.moves.compare("ge_s", limit))
            with code.scope():
                taken = self.choose(ask)
                code.set(self.moves, self.moves + 1)
                code.set(self._ticks, 0)
                code.switch(taken, labels or [done])
            for alternative in ask.alternatives:
                code.close()
                self.body(alternative.body)
                code.jump(done)

    def _arrive(self, ask: ir.Ask, labels: list[str]) -> None:
        """Ends the search for a site here, or takes it on into the alternative that has it."""
        code, resuming = self.code, self._resuming
        with code.when(resuming.sought):
            with code.when(resuming.sought.compare("gt_s", ask.site + 1)):
                for label, alternative in zip(labels, ask.alternatives, strict=True):
                    if resuming.may_stop(*alternative.body):
                        code.jump(label, resuming.is_in(*alternative.body))
            resuming.arrive(ask)
