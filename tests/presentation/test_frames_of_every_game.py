"""What must hold of the frames of any game, checked against the referee's own table."""

import dataclasses
from collections import Counter

import pytest
from game_cases import for_each
from paths import ROOT, RULESETS, SMALL_TABLES
from presenting import NAMES, Watched, leaves

import tabletop
from tabletop.engine.events import Event
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import observer_of
from tabletop.presentation import Branch, Presenter, frames
from tabletop.presentation.context import Context
from tabletop.presentation.readouts import readouts

every_game = for_each([*RULESETS, ROOT / "examples" / "golf.rules", *SMALL_TABLES.values()])
LENGTHS = [(1, 0, 40), *(pytest.param((n, n - 2, 250), marks=pytest.mark.slow) for n in (2, 3))]
LENGTHS.append(pytest.param((4, None, 100), marks=pytest.mark.slow))


class Referee:
    """Plays the same game, and keeps the whole table as it stood at each event of one seat."""

    def __init__(self, watched, seed):
        self.rules, self.seat = watched.state._rules, watched.seat
        self.observer = observer_of(self.rules, self.seat)
        self.events = 0
        self.at_event, self.after_event = {}, {}
        self.recorder = Recorder(self.rules, self.hear)
        self.machine = self.recorder.listen_to(self.rules.recording_machine())
        self.machine.start(seed)
        self.keep()

    def apply(self, move):
        self.events += 1
        self.machine.apply(self.machine.legal[self.machine.legal.index(move)])
        self.keep()

    def hear(self, note):
        is_seen = (
            isinstance(note, Event | notes.Shuffling)
            or (isinstance(note, notes.Motion) and self.observer.motion(note, None))
            or (isinstance(note, notes.Showing) and self.observer.showing(note))
        )
        if is_seen:
            self.events += 1
            self.at_event[self.events] = self.machine.variables()
        if is_seen or isinstance(note, notes.Cue):
            self.keep()

    def keep(self):
        self.after_event.setdefault(self.events, []).append(self.machine.variables())


@pytest.fixture
def keeping_zones(monkeypatch):
    """Notes the cards that each frame was drawn from."""
    kept = {}

    def noting(cx):
        found = readouts(cx)
        kept[id(found)] = found, list(cx.scene.zones)
        return found

    monkeypatch.setattr(frames, "readouts", noting)
    return kept


def watched_game(path, seed, seat):
    game = tabletop.load(path)
    return Watched(game, seed=seed, seat=seat and seat % game.default_players)


@every_game
@pytest.mark.parametrize("length", LENGTHS)
def test_each_frame_has_the_numbers_of_its_own_moment(path, length, keeping_zones):
    seed, seat, moves = length
    watched = watched_game(path, seed, seat)
    referee = Referee(watched, seed)
    cx = Context(referee.rules, watched.seat, NAMES[: watched.state.players])

    def numbers(variables, frame):
        cx.scene.values, cx.scene.zones = list(variables), keeping_zones[id(frame.readouts)][1]
        cx.scene.version += 1
        return tuple(referee.rules.scores(variables)), readouts(cx)

    for _ in range(moves):
        if watched.state.is_over:
            break
        made = watched.step()
        referee.apply(watched.state._inputs[1])
        history = watched.state.view(watched.seat).history
        for frame in made:
            possible = referee.after_event[frame.moment]
            is_spoken = frame.lines and history[frame.moment - 1].kind == "announce"
            if is_spoken and not frame.is_over:
                possible = [referee.at_event[frame.moment]]
            assert (frame.scores, frame.readouts) in [numbers(one, frame) for one in possible]
        assert made[-1].moment == len(history) == referee.events
        assert (made[-1].scores, made[-1].readouts) == numbers(
            referee.machine.variables(), made[-1]
        )
    assert not watched.presenter._cx.declared.faults


def things_in(value, kind):
    if isinstance(value, kind):
        yield value
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from things_in(getattr(value, field.name), kind)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from things_in(item, kind)


def all_moves(choice):
    yield from (branch.move for branch in leaves(choice))
    if choice.amounts:
        yield from (f"{choice.amounts.prefix} {number}" for number in choice.amounts.numbers)
    for branch in choice.branches:
        if branch.next and not branch.move and branch.next.amounts:
            yield from all_moves(branch.next)


def check_cards(frame, view, presenter):
    """The spots hold the view's cards, whatever has been revealed or lies under a stack's top."""
    roles, held = presenter._cx.roles, {}
    for cell, zone in enumerate(view.zones):
        held.setdefault(f"z{roles.drawn_at[cell]}", []).extend(zone.cards)
    for spot in (spot for area in frame.areas for spot in area.spots if spot.key in held):
        cards = held.pop(spot.key)
        assert spot.size == len(cards)
        if all(cards):
            assert Counter(one.card for one in spot.cards if one.card) <= Counter(cards)
    styles = presenter._cx.styles
    for key in (key for key, cards in held.items() if cards):
        zone = view._rules.zones.entries[int(key[1:])].family
        assert styles[zone.name].role == "nothing" or "if" in styles[zone.name].words


def check_choice(frame, view, presenter):
    choice, legal = frame.choice, view.legal_moves()
    assert bool(choice) == bool(legal)
    if not choice:
        return
    assert choice.prompt
    assert choice.offers
    clicked = set(all_moves(choice))
    assert clicked <= set(legal)
    selected = {one.move for one in choice.selections}
    labels = {one.label for one in choice.selections}
    for move in set(legal) - clicked - selected:
        label = presenter._words.label(view.seat, move)
        assert view.remaining > 1 or not label or label in labels, move
    keys = {spot.key for area in frame.areas for spot in area.spots}
    face_up = set(things_in(frame.areas, tabletop.Card))
    for branch in things_in(choice.branches, Branch):
        assert branch.is_button or branch.card in face_up or branch.spot in keys
        if not (branch.move or branch.next):
            assert presenter.refusal(branch.verb) or branch.verb in {move.verb for move in legal}


@every_game
@pytest.mark.parametrize("length", LENGTHS)
def test_the_last_frame_is_the_view_and_no_frame_shows_more(path, length):
    seed, seat, moves = length
    watched = watched_game(path, seed, seat)
    presenter, known, read = watched.presenter, set(), 0
    for _ in range(moves):
        made = watched.step()
        view = watched.state.view(watched.seat)
        new, read = list(view.history[read:]), len(view.history)
        known.update(things_in([view.zones, view.values, new], tabletop.Card))
        assert set(things_in([(f.areas, f.flights) for f in made], tabletop.Card)) <= known
        if view.is_over:
            break
        check_cards(made[-1], view, presenter)
        check_choice(made[-1], view, presenter)
    late = Presenter(view, NAMES[: view.players])
    assert late.log == presenter.log
    assert late.frame == presenter.frame
    assert late.totals == presenter.totals


@pytest.mark.slow
@every_game
def test_a_spot_that_is_not_drawn_again_is_as_it_would_be_drawn(path):
    class Forgetful(dict):
        def get(self, key):
            return None

    usual, fresh = watched_game(path, 1, 0), watched_game(path, 1, 0)
    fresh.presenter._cx.drawn = Forgetful()
    for _ in range(120):
        assert usual.step() == fresh.step()
        if usual.state.is_over:
            break


@every_game
def test_every_declaration_fits_the_games_that_inherit_it(path):
    game = tabletop.load(path)
    view = game.start(seed=1).view(0)
    assert not Presenter(view, NAMES[: view.players])._cx.declared.left_out
