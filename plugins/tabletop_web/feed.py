"""What one browser is sent. It is made from that seat's views, and needs no server."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import tabletop
from tabletop import Card, Event, IllegalMove, View
from tabletop.presentation import EMOTES, Area, Frame, Presenter, Text
from tabletop_web.encoding import Encoder

Message = dict[str, Any]

_LINES_ON_ARRIVAL = 200


def moves_by(view: View) -> int:
    """How many moves its own seat has made."""
    return _count(view.history, "move", view.seat)


def _count(events: Iterable[Event], kind: str, seat: int | None) -> int:
    return sum(event.kind == kind and event.seat == seat for event in events)


class Feed:
    """Remembers what its browser has, so that nothing is sent twice. A rewind needs a new one."""

    def __init__(self, table: tabletop.Table, seat: int | None, rewinds: int = 0) -> None:
        self._table, self._seat, self._rewinds = table, seat, rewinds
        self._view = table.view(seat)
        self._presenter = Presenter(self._view, [sitter.name for sitter in table.seats])
        self._encoder = Encoder(self._presenter.face)
        self._has_begun = False
        self._moves = self._own_moves = self._own_remarks = 0
        self._count_in(self._view.history)
        self._areas: tuple[Area, ...] = ()
        self._last_trick: Area | None = None
        self._hands = len(self._presenter.totals) - 1

    @property
    def turn(self) -> list[int]:
        """Names this point in the game, so that a repeated or late move can be told."""
        return [self._rewinds, self._moves + len(self._view.held)]

    @property
    def made(self) -> int:
        """Names this seat's next choice, even while others move around it."""
        return self._own_moves + len(self._view.held)

    @property
    def said(self) -> list[int]:
        """Names this seat's next remark."""
        return [self._rewinds, self._own_remarks]

    @property
    def is_asked(self) -> bool:
        return self._presenter.frame.choice is not None

    def is_at(self, turn: object, made: object) -> bool:
        if made is None:
            return turn == self.turn
        return isinstance(turn, list) and turn[:1] == [self._rewinds] and made == self.made

    def _count_in(self, events: Sequence[Event]) -> None:
        self._moves += sum(event.kind == "move" for event in events)
        self._own_moves += _count(events, "move", self._seat)
        self._own_remarks += _count(events, "emote", self._seat)

    def welcome(self) -> Message:
        presenter, game = self._presenter, self._table.game
        return {
            "title": game.title,
            "rules": self._encoder.encode(presenter.rules),
            "suits": self._encoder.encode(presenter.suits),
            "deck": _kind_of_deck(game),
            "score_name": presenter.score_name,
            "track": presenter.track,
            "lowest_wins": game.lowest_wins,
            "emotes": list(EMOTES),
            "seat": self._seat,
            "seats": [
                {"name": sitter.name, "is_human": sitter.is_human, "team": team}
                for sitter, team in zip(self._table.seats, self._view.teams, strict=True)
            ],
        }

    def news(self) -> Message | None:
        """All that has happened since the last call, if anything has."""
        before, self._view = self._view, self._table.view(self._seat)
        events = self._view.history[len(before.history) :]
        is_same_choice = self._view.held == before.held
        if self._has_begun and not events and is_same_choice:
            return None
        self._count_in(events)
        frames, encode = self._presenter.advance(self._view), self._encoder.encode
        news: Message = {"turn": self.turn, "made": self.made, "said": self.said}
        news["afresh"] = not self._has_begun
        if not self._has_begun:
            self._hands = len(self._presenter.totals) - 1
            news["log"] = encode(list(self._presenter.log[-_LINES_ON_ARRIVAL:]))
            news["moments"] = self._moments([self._presenter.frame])
        elif is_same_choice and all(event.kind == "emote" for event in events):
            news["talk"] = encode([line for frame in frames for line in frame.lines])
        else:
            news["moments"] = self._moments(frames)
        self._has_begun = True
        can_undo = self._seat is not None and self._table.can_undo
        return news | {"can_undo": can_undo, "faces": self._encoder.take_new_faces()}

    def hint(self, advice: Sequence[tuple[str, float]]) -> Message:
        hints = self._presenter.hints(advice)
        return {
            "turn": self.turn,
            "moves": [hint.move for hint in hints],
            "hints": self._encoder.encode(hints),
            "faces": self._encoder.take_new_faces(),
        }

    def card_refusal(self, code: str) -> Message:
        return self._refusal(self._presenter.refusal(self._card(code)))

    def verb_refusal(self, verb: str, picks: Sequence[object] = ()) -> Message:
        return self._refusal(self._presenter.refusal(verb, self._picks(picks)))

    def verdict(self, picks: Sequence[object]) -> Message:
        """What these cards or dice make, and what could be added to them."""
        chosen, encode, presenter = self._picks(picks), self._encoder.encode, self._presenter
        offered = presenter.frame.choice.selections if presenter.frame.choice else ()
        additions = (pick for one in offered for pick in presenter.additions(one, chosen))
        return {
            "turn": self.turn,
            "picks": picks,
            "selections": encode([one for one in presenter.selections_of(chosen) if one.prefix]),
            "additions": encode(list(dict.fromkeys(additions))),
            "faces": self._encoder.take_new_faces(),
        }

    def picture(self, code: str) -> tuple[str, bytes] | None:
        """A media type and a file, but only for a card that this browser has been shown."""
        card = self._encoder.card(code)
        return self._presenter.picture(card) if card else None

    def play_selection(self, number: int, picks: Sequence[object]) -> None:
        choice = self._presenter.frame.choice
        if not choice or number not in range(len(choice.selections)):
            raise IllegalMove("That move is not on offer now.")
        self._presenter.play_selection(self._table, choice.selections[number], self._picks(picks))

    def _picks(self, picks: Sequence[object]) -> list[Card | int]:
        """A card comes as its code, and a die as its face."""
        if not all(type(pick) in (str, int) for pick in picks):
            raise IllegalMove("The table does not understand that message.")
        return [pick if isinstance(pick, int) else self._card(str(pick)) for pick in picks]

    def _card(self, code: str) -> Card:
        if card := self._encoder.card(code):
            return card
        raise IllegalMove("You have seen no such card.")

    def _refusal(self, words: Text) -> Message:
        words = words or Text(["That is not what is asked just now."])
        encoded = self._encoder.encode(words)
        return {"text": str(words), "words": encoded, "faces": self._encoder.take_new_faces()}

    def _moments(self, frames: Sequence[Frame]) -> list[Message]:
        moments = [self._moment(frame) for frame in frames]
        moments[-1]["choice"] = self._legal_moves()
        if held := self._view.held:
            cards = [arg for move in held for arg in move.args if isinstance(arg, Card)]
            moments[-1]["held"] = self._encoder.encode(cards)
        if self._last_trick != self._presenter.last_trick:
            self._last_trick = self._presenter.last_trick
            moments[-1]["last_trick"] = self._encoder.encode(self._last_trick)
        return moments

    def _moment(self, frame: Frame) -> Message:
        """An area that has not changed is given as its index in the moment before."""
        encode, known = self._encoder.encode, self._areas
        moment: Message = encode(replace(frame, areas=()))
        moment["asked"] = moment.pop("choice")
        moment["areas"] = [known.index(a) if a in known else encode(a) for a in frame.areas]
        self._areas = frame.areas
        ended = sum(line.kind == "hand" for line in frame.lines) if self._has_begun else 0
        if ended or not self._has_begun:
            self._hands += ended
            moment["totals"] = list(self._presenter.totals[: self._hands + 1])
        return moment

    def _legal_moves(self) -> Message:
        """For programs that play over the socket. The page reads `asked` instead."""
        view, encode = self._view, self._encoder.encode
        return {
            "to_move": view.to_move,
            "winners": view.winners,
            "remaining": view.remaining,
            "moves": [
                {"text": move, "verb": move.verb, "args": encode(move.args), "kinds": move.kinds}
                for move in view.legal_moves()
            ],
        }


def _kind_of_deck(game: tabletop.Game) -> str:
    """The page sizes its cards by this before it has seen any."""
    deck = game.deck
    if deck is None:
        return "plain"
    if deck.ends:
        return "tiles"
    if any(card.text or card.image for card in deck.cards) or (deck.printed and not deck.suits):
        return "worded"
    return "plain"
