"""A ruleset that says nothing of how it is shown still gets a table, and a log in English."""

import pytest
from paths import ROOT
from presenting import NAMES, Watched, area, cards_of, leaves, readouts, said
from small_games import written

import tabletop
from tabletop.presentation import Presenter, english

HANDS = """
zone hand per player, seen by owner
pile discard, seen by all
"""


def watching(folder, *lines, declarations=HANDS, seat=0, **settings):
    """`a` and `b` are the players, and the stock is in the deck's order."""
    body = "".join(f"    {line}\n" for line in ("a = seat(0)", "b = seat(1)", *lines))
    return Watched(written(folder, f"{declarations}\nrules:\n{body}", **settings), seat=seat)


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("raise", "raises"),
        ("pass", "passes"),
        ("buy", "buys"),
        ("try", "tries"),
        ("go_out", "goes out"),
        ("solo", "solos"),
        ("pick_up", "picks up"),
        ("suit_game", "chooses suit game"),
        ("alone", "chooses alone"),
    ],
)
def test_any_verb_makes_a_sentence(verb, words):
    assert english.does(verb) == words


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("in_play", "cards in play"),
        ("played", "played cards"),
        ("won", "won cards"),
        ("bed", "bed"),
    ],
)
def test_any_zone_can_follow_the(name, noun):
    assert english.zone_noun(name) == noun


def test_cards_are_told_in_the_order_that_they_move(tmp_path):
    game = watching(
        tmp_path,
        "deal 1 to b.hand",
        "ask a to go",
        "move b.hand to discard",
        "deal 1 to b.hand",
        "deal 1 to a.hand",
        "reveal a.hand to b",
        "reveal b.hand to a",
        "ask a to stop",
    )
    game.do("go")
    assert game.log[1:] == [
        "Ann goes.",
        "Ben discards AS.",
        "Ben draws a card.",
        "Ann draws QS.",
        "Ben shows you KS.",
    ]
    assert cards_of(area(game.frame, "hand", 1).spots[0]) == "KS"
    assert [one.is_new for one in area(game.frame, "hand", 0).spots[0].cards] == [True]
    assert game.state.view(0).history[-1].describe(NAMES) == "Shown to Ann from Ben's hand: KS."


def test_a_number_changes_between_two_sentences_of_one_move(tmp_path):
    game = watching(
        tmp_path,
        "ask a to go",
        "for n in 1 to 3:",
        "    level = 10 * n",
        '    announce "Step {n}."',
        "level = 0",
        "ask a to stop",
        declarations="var level = 0, seen by all",
    )
    assert [(said(frame), readouts(frame)) for frame in game.do("go")] == [
        ("Ann goes. Step 1.", ["Level 10"]),
        ("Step 2.", ["Level 20"]),
        ("Step 3.", ["Level 30"]),
        ("", ["Level 0"]),
    ]


def test_a_value_that_a_frame_showed_holds_in_every_sample(tmp_path):
    game = watching(
        tmp_path,
        "shuffle stock",
        "deal 1 to b.hand",
        "ask a to go",
        "glimpsed = sum(c.pips for c in b.hand)",
        'announce "Look."',
        "glimpsed = 0",
        "ask a to stop",
        declarations=HANDS + "var glimpsed = 0, seen by all",
    )
    frames, view = game.do("go"), game.state.view(0)
    pips = game.state.cards("hand", 1)[0].attributes["pips"]
    assert readouts(frames[0]) == [f"Glimpsed {pips}"]
    drawn = [view.sample(seed).cards("hand", 1)[0] for seed in range(20)]
    assert {card.attributes["pips"] for card in drawn} == {pips}
    assert len(set(drawn)) > 1


def test_a_value_is_not_shown_at_something_that_the_seat_does_not_see(tmp_path):
    game = watching(
        tmp_path,
        "shuffle stock",
        "deal 1 to b.hand",
        "ask a to go",
        "glimpsed = sum(c.pips for c in b.hand)",
        "reveal stock.top to b",
        "glimpsed = 0",
        "ask a to stop",
        declarations=HANDS + "var glimpsed = 0, seen by all",
    )
    assert [readouts(frame) for frame in game.do("go")] == [["Glimpsed 0"]]
    assert not game.state.view(0)._memory.turns[-1].changes


def test_a_square_of_variables_is_a_grid_to_click(tmp_path):
    lines = "repeat 2:", "    ask a to mark n in 1 to 9", "    cell[n] = b"
    game = watching(tmp_path, *lines, declarations="var cell[9]: player, seen by all")
    game.do("mark 5")
    grid = area(game.frame, "cell")
    assert (grid.role, grid.columns, str(grid.spots[4].value)) == ("grid", 3, "Ben")
    assert [b.spot for b in leaves(game.frame.choice)] == [spot.key for spot in grid.spots]


def test_two_families_of_places_are_one_grid_that_keeps_its_order(tmp_path):
    text = (ROOT / "examples" / "golf.rules").read_text()
    path = tmp_path / "golf.rules"
    path.write_text(text[: text.index("\nshow ")])
    game = Watched(path)
    game.do("turn 5")
    grid = area(game.frame, "face_up", 0)
    assert (grid.role, grid.columns) == ("grid", 3)
    assert [cards_of(spot) for spot in grid.spots] == ["#", "#", "#", "#", "QC", "#"]


def test_a_row_of_piles_keeps_its_empty_ones_and_a_sheet_all_its_lines(tmp_path):
    declarations = "zone staged[ranks], seen by all\nvar marks[suits] per player = 1, seen by all"
    lines = "move KS from stock to staged[king]", "ask a to go"
    frame = watching(tmp_path, *lines, declarations=declarations).frame
    assert [spot.size for spot in area(frame, "staged").spots] == [0] * 11 + [1, 0]
    assert [str(spot.value) for spot in area(frame, "marks", 1).spots] == ["1"] * 4


def test_giving_up_asks_first(tmp_path):
    frame = watching(tmp_path, "ask a:", "    to wait", "    to concede").frame
    questions = [str(branch.question) for branch in frame.choice.branches]
    assert questions == ["", "Do you really want to concede?"]
    assert str(frame.choice.prompt) == "Your turn: wait or concede."


def test_cards_may_be_selected_that_are_legal_only_in_one_order(tmp_path):
    game = watching(
        tmp_path,
        "move [2C, 3C, 4H] from stock to a.hand",
        "ask a to give 2 cards from a.hand to discard:",
        '    require card.suit is hearts "A heart comes first." if remaining == 2',
        "ask b to stop",
    ).game
    table = tabletop.Table(game, ["human", "human"])
    presenter = Presenter(table.view(0), NAMES[:2])
    (selection,) = presenter.frame.choice.selections
    two, three, four = selection.cards
    with pytest.raises(tabletop.IllegalMove, match="A heart comes first"):
        presenter.play_selection(table, selection, [two, three])
    presenter.play_selection(table, selection, [three, four])
    assert table.view(0).cards("discard") == [four, three]


def test_a_game_that_ends_before_any_choice_has_its_result(tmp_path):
    frame = watching(tmp_path, "b.score = 1", 'announce "Over already."').frame
    assert (frame.is_over, frame.winners, str(frame.pause.title)) == (True, (1,), "Ben wins.")
    assert [str(line.text) for line in frame.pause.lines] == ["Over already."]


def test_remarks_are_logged_in_order_and_an_undo_starts_again(duel):
    table = tabletop.Table(duel, ["human", "random", "random"], seed=1)
    presenter = Presenter(table.view(0), NAMES[:3])
    start = presenter.frame
    assert presenter.advance(table.view(0)) == []
    table.emote(1, "smile")
    table.play(0, table.view(0).legal_moves()[:2])
    table.emote(0, "Your go")
    frames = presenter.advance(table.view(0))
    lines = [line for frame in frames for line in frame.lines]
    assert [line.kind for line in lines] == ["emote", "move", "emote"]
    assert (str(lines[0].text), str(lines[2].text)) == ("Ben smiles.", 'Ann: "Your go"')
    table.undo()
    (again,) = presenter.advance(table.view(0))
    assert (again.areas, again.choice) == (start.areas, start.choice)


def test_another_seat_of_a_sample_can_be_drawn(duel):
    sample = duel.start(seed=1).view(0).sample(1)
    frame = Presenter(sample.view(1), NAMES[:3]).frame
    assert {one.card for one in area(frame, "hand", 1).spots[0].cards} == {*sample.cards("hand", 1)}


def test_the_wrong_number_of_names_is_refused(duel):
    with pytest.raises(ValueError, match="3 names"):
        Presenter(duel.start().view(0), ["Ann"])
