"""Writes a game's statements as one function. A subclass says how a choice is answered."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tabletop import chance as generator
from tabletop import limits
from tabletop.backends.wasm import chance
from tabletop.backends.wasm.card_moves import CardMoves
from tabletop.backends.wasm.expressions import Expressions
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.storage import Cell
from tabletop.backends.wasm.storage_plan import piles_read_in_order
from tabletop.backends.wasm.wat import Function, Value, load, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk

NO_FAULT = -1

AnyOffer = ir.Offer | ir.OfferCards | ir.OfferRange


class Emitter(ABC):
    """The layout's program must have no notes, and the module needs `shuffle_function`.

    A subclass writes `start` or `restore`, then `play`, and then whatever follows a game.
    Unless it is `resumable`, a pile has its array only if the rules depend on its order.
    """

    def __init__(
        self, code: Function, layout: MemoryLayout, *, resumable: bool, promote: bool
    ) -> None:
        self.code = code
        self.layout = layout
        self.program = layout.program
        self.values = Expressions(code, layout, promote)
        self.storage = self.values.storage
        self.moves = code.local("moves")
        self.hand_key = code.local("hand_key")
        self.stream = code.local("stream")
        self._card_moves = CardMoves(
            self.values, layout.piles if resumable else piles_read_in_order(self.program)
        )
        self._ticks = code.local("ticks")
        self._resumable = resumable
        self._resume = code.local("resume")  # while seeking a choice, its site plus 1; else 0
        self._exits: list[tuple[int, str]] = []
        self._last_sites: dict[int, int] = {}
        self._on_offer: Callable[[AnyOffer], None] | None = None
        self._on_offer_if: Callable[[Value], None] | None = None

    @abstractmethod
    def choose(self, ask: ir.Ask) -> Value:
        """Puts a legal move in its parameters' locals, and gives its alternative's number.

        It may `stop` instead. The module `offers` has the two usual ways to find the legal moves.
        """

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
        """Takes up the game in memory, which is stopped at a choice. `play` goes on from there."""
        assert self._resumable
        layout = self.layout
        self.code.set(self._resume, load(layout.site) + 1)
        self.code.set(self.moves, load(layout.moves))
        self.code.set(self.hand_key, load(layout.hand_key))
        self.code.set(self.stream, load(layout.stream))
        self.storage.load_promoted()

    def save_choice(self, ask: ir.Ask) -> None:
        """With `save`, leaves a game in memory that `restore` can take up at this choice."""
        self.code.store(self.layout.site, 0, ask.site)
        self.code.store(self.layout.to_move, 0, self.values.number(ask.player))
        for address, word in self._live(ask):
            self.code.store(address, 0, word)

    def save(self) -> None:
        self.code.store(self.layout.moves, 0, self.moves)
        self.code.store(self.layout.hand_key, 0, self.hand_key)
        self.code.store(self.layout.stream, 0, self.stream)
        self.storage.save_promoted()

    def play(self) -> Value:
        """Runs until the end, a `stop` or a fault. Gives the fault's number, or NO_FAULT."""
        with self.code.escapable(usual=NO_FAULT) as fault:
            self.body(self.program.body)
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
        entries = [statement for statement in body if self._last_site(statement) >= 0]
        labels = []
        if entries and (len(entries) > 1 or entries[0] is not body[0]):
            labels = self._seek([self._last_site(statement) for statement in entries])
        for statement in body:
            if labels and self._last_site(statement) >= 0:
                self.code.close()
            with self.code.scope():
                self._statement(statement)

    def _seek(self, last_sites: list[int]) -> list[str]:
        """Opens a block for each part, and has a resuming game leave the one with its site."""
        labels = [self.code.open() for _ in last_sites][::-1]
        with self.code.when(self._resume):
            for label, last in zip(labels[:-1], last_sites, strict=False):
                self.code.jump(label, self._resume.compare("le_s", last + 1))
            self.code.jump(labels[-1])
        return labels

    def _last_site(self, *statements: ir.Statement) -> int:
        """The last choice in these that a game may resume at, or -1. Sites run in order."""
        if not self._resumable:
            return -1
        for statement in statements:
            if id(statement) not in self._last_sites:
                inner = (self._last_site(*body) for body in walk.bodies(statement))
                own = statement.site if isinstance(statement, ir.Ask) else -1
                self._last_sites[id(statement)] = max((own, *inner))
        return max((self._last_sites[id(statement)] for statement in statements), default=-1)

    def _live(self, ask: ir.Ask) -> list[tuple[int, Value]]:
        words = [word for local in ask.live for word in self.storage.local(local)]
        return [(self.layout.locals + 8 * number, word) for number, word in enumerate(words)]

    def _statement(self, statement: ir.Statement) -> None:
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
            case ir.Repeat():
                self._repeat(statement)
            case ir.Exit(label):
                code.jump(self._exit(label))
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
                raise AssertionError(f"a note was left in the program: {statement}")

    @contextmanager
    def _leavable(self, label: int) -> Iterator[str]:
        with self.code.block() as end:
            self._exits.append((label, end))
            yield end
            self._exits.pop()

    def _exit(self, label: int) -> str:
        return next(end for known, end in reversed(self._exits) if known == label)

    def _if(self, statement: ir.If) -> None:
        code = self.code
        if self._last_site(statement) >= 0:
            test = code.temporary(
                self._resume.compare("le_s", self._last_site(*statement.then) + 1)
            )
            with code.when(self._resume.is_zero()):
                code.set(test, self.values.number(statement.test))
        else:
            test = self.values.number(statement.test)
        match statement:
            case ir.If(_, (ir.Exit(label),), ()):
                code.jump(self._exit(label), test)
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
            code.set(counter, 0)  # a resuming game loads it, and the count, at its choice
            if count.known is None or count.known <= 0:
                skip = count.compare("le_s", 0)
                code.jump(end, skip & self._resume.is_zero() if self._resumable else skip)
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
        code = self.code
        with code.when(self._resume):
            with code.when(self._resume.compare("gt_s", ask.site + 1)):
                for label, alternative in zip(labels, ask.alternatives, strict=True):
                    if (last := self._last_site(*alternative.body)) >= 0:
                        code.jump(label, self._resume.compare("le_s", last + 1))
            for address, word in self._live(ask):
                code.set(word, load(address))
            code.set(self._resume, 0)
