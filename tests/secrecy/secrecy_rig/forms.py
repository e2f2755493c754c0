"""The pieces from which rulesets are written. To test something new, add a line here.

In a form's text, `|` starts a new line, `<kind>` stands for any form of that kind, and `<p>` and
`<q>` are two different players. Every number is from 0 to 2.

The rig knows only what a seat's views show, so a form must keep to four rules:

- It announces what it tells with `public`, or else adds that to `told`.
- It ends in a choice if it sets what all see from a secret, or reorders a pile that a seat sees.
- Its verbs are its own, and their restrictions read only what the chooser sees.
- It cannot fault, wherever the cards are.
"""

from typing import NamedTuple


class Form(NamedTuple):
    text: str
    ways: float = 1  # about how many times it multiplies the number of games
    passes: int = 1  # how often the forms inside it may run
    weight: float = 1
    copies: bool = True  # whether it suits a deck with identical cards


# How many there are of each card. The jack, queen and king have 0, 1 and 2 pips.
DECKS = {
    "three": {"JH": 1, "QS": 1, "KH": 1},
    "twins": {"JH": 2, "QS": 1},
    "four": {"JH": 1, "JS": 1, "QS": 1, "KH": 1},
    "pairs": {"JH": 2, "QS": 2},
    "five": {"JH": 2, "QH": 1, "QS": 1, "KS": 1},
}

# A ruleset has the declarations of the names that it uses.
DECLARATIONS = {
    "secret": "var secret: 0 to 2",
    "flag": "var flag = false",
    "coin": "var coin[3] = false",
    "mole": "var mole: player",
    "mine": "var mine per player: 0 to 2, seen by owner",
    "ours": "var ours per player: 0 to 2, seen by team",
    "brow": "var brow per player: 0 to 2, seen by others",
    "marks": "var marks[2] per player: 0 to 2, seen by owner",
    "board": "var board = 0, seen by all",
    "told": "var told: 0 to 531440",
    "kept": "var kept: card",
    "hand": "zone hand per player, seen by owner",
    "signals": "zone signals per player, seen by team",
    "rack": "pile rack per player, seen by others",
    "kitty": "zone kitty",
    "row": "pile row",
    "table": "pile table, seen by all",
    "bump": "define bump(who, by):|    who.mine = (who.mine + by) % 3",
    "settle": "define settle(stop):|    if stop:|        return|    secret = (secret + 1) % 3",
    "toss": "define toss():|    flag = random(0 to 1) == 1|    return number(flag)",
    "consult": (
        "define consult(who):|    ask who secretly to answer a in 0 to 1:"
        "|        who.mine = (who.mine + a) % 3"
    ),
}
NEED_A_DECK = {"stock", "gather", "kept", "hand", "signals", "rack", "kitty", "row", "table"}

# These read secrets, so each is chosen only once all its names have been used.
NUMBERS = {
    "a roll": Form("random(0 to 1)", 2, weight=0.3),
    "a local": Form("roll", weight=2),
    "a hidden variable": Form("secret", weight=2),
    "an owner's variable": Form("<p>.mine", weight=2),
    "a team's variable": Form("<p>.ours", weight=2),
    "the others' variable": Form("<p>.brow", weight=2),
    "an owner's array": Form("<p>.marks[1]", weight=2),
    "a sum": Form("((<number> + <number>) % 3)", weight=0.5),
    "a test as a number": Form("number(<test>)", weight=0.5),
    "a hidden player's seat": Form("max(0, number(mole))"),
    "a hidden card variable": Form("kept.pips", weight=2),
    "the top of the stock": Form("stock.top.pips", weight=0.5),
    "the bottom of a pile": Form("row.bottom.pips", weight=2),
    "the best of a hand": Form("max(c.pips for c in <p>.hand)"),
    "the sum of a zone": Form("(sum(c.pips for c in kitty) % 3)"),
    "a count in a hand": Form("min(2, count(c for c in <p>.hand if c.suit is hearts))"),
    "a place in a pile": Form("min(2, position(QS, row))"),
}
TESTS = {
    "equal": Form("<number> == 1"),
    "above": Form("<number> > 0"),
    "compared": Form("<number> < <number>", weight=0.4),
    "either": Form("(<test> or <test>)", weight=0.2),
    "both": Form("(<test> and not <test>)", weight=0.2),
    "a flag": Form("flag", weight=2),
    "an array": Form("coin[2]", weight=2),
    "an array at a secret index": Form("coin[<number> + 1]"),
    "a role": Form("mole is <p>", weight=2),
    "who holds a card": Form("QS in <p>.hand"),
    "any in a hand": Form("any(c.suit is hearts for c in <p>.hand)"),
    "all in a zone": Form("all(c.pips > 0 for c in kitty)"),
    "a team's cards": Form("QS in <p>.signals", weight=2),
    "one place of a hand": Form("<p>.rack[1].suit is hearts", weight=2),
    "the top of a pile": Form("row.top is QS"),
}

# These make a secret from nothing, with no choice.
CHANCE = {
    "chance in a hidden variable": Form("secret = random(0 to 2)", 3),
    "uneven chance": Form("secret = max(random(0 to 1), random(0 to 1))", 4),
    "chance for an owner": Form("<p>.mine = random(0 to 2)", 3),
    "chance for a team": Form("<p>.ours = random(0 to 1)", 2),
    "chance for the others": Form("<p>.brow = random(0 to 1)", 2),
    "chance in an index": Form("coin[random(1 to 3)] = true", 3),
    "chance in an owner's index": Form("<p>.marks[random(1 to 2)] = 1", 2),
    "chance in a branch": Form("if random(1 to 3) == 1:|    flag = true", 3),
    "chance in a loop count": Form("repeat random(0 to 2):|    secret = (secret + 1) % 3", 3),
    "chance in a function": Form("<p>.mine = toss()", 2),
    "a secret role": Form("mole = random(players)|mole.mine = 1", 3),
}

SECRET_CHOICES = {
    "a secret number": Form("ask <p> secretly to pick n in 0 to 2:|    <p>.mine = n", 3),
    "a secret index": Form("ask <p> secretly to hide n in 1 to 2:|    coin[n] = true", 2),
    "a secret player": Form("ask <p> secretly to name who in players:|    mole = who", 3),
    "a secret verb": Form(
        "ask <p> secretly:|    to raise:|        flag = true|    to lower:|        <effect>", 2
    ),
    "a secret verb with an argument": Form(
        "ask <p> secretly:|    to stay|    to step n in 1 to 2:|        secret = n", 3
    ),
    "choices together": Form(
        "together for each in players:|    ask each to vote n in 0 to 1:"
        "|        secret = (secret + n) % 3",
        6,
    ),
    "a choice in a function": Form("consult(<p>)", 2),
}

# These ask nothing and set nothing that all see, so they may stand anywhere.
EFFECTS = {
    "set a hidden variable": Form("secret = <number>"),
    "set a flag": Form("flag = <test>"),
    "set an owner's variable": Form("<p>.mine = <number>"),
    "set a team's variable": Form("<p>.ours = <number>", weight=0.5),
    "set the others' variable": Form("<p>.brow = <number>", weight=0.5),
    "set at a secret index": Form("coin[<number> + 1] = true"),
    "set for a secret player": Form("seat(<number>).mine = 2", weight=0.5),
    "count up": Form("secret = (secret + 1) % 3"),
    "a function with an effect": Form("bump(<p>, <number>)"),
    "return under a secret test": Form("settle(<test>)"),
    "more chance": Form("<chance>", weight=2),
    "deal a card": Form("deal 1 to <p>.hand if stock"),
    "deal to a team": Form("deal 1 to <p>.signals if stock", weight=0.4),
    "deal for the others to see": Form("deal 1 to <p>.rack if stock", weight=0.5),
    "deal face down": Form("deal 1 to row if stock"),
    "deal face up": Form("deal 1 to table if stock", weight=0.5),
    "deal to a secret player": Form("deal 1 to seat(<number>).hand if stock", weight=0.4),
    "turn a pile face down": Form("move table to row", weight=0.5),
    "remember a card": Form("kept = stock.top", weight=0.5),
    "a secret reorder": Form("move row.bottom to row if row and <test>", weight=1.5),
    "take from a secret place": Form(
        "if row:|    place = <number> % count(row) + 1|    move row[place] to <p>.hand"
    ),
    "put at a secret place": Form(
        "if stock:|    move stock.top to row at <number> % (count(row) + 1) + 1"
    ),
    "put at a random place": Form(
        "if stock:|    move stock.top to row at random(1 to count(row) + 1)", 2
    ),
    "a random card": Form(
        "if <p>.hand:|    lost = random(<p>.hand)|    move lost from <p>.hand to <q>.hand", 2
    ),
    "a hidden subset of a hand": Form(
        "move [c for c in <p>.hand if c.suit is hearts] from <p>.hand to kitty"
    ),
    "a hidden subset of a pile": Form(
        "move [c for c in stock if c.pips > 0] from stock to row", weight=0.7
    ),
    "a named card": Form("move QS from <p>.hand to kitty if QS in <p>.hand", weight=0.7),
    "a hand into a pile": Form("move <p>.hand to row", weight=0.5),
    "shuffle in mid-game": Form("shuffle row if count(row) < 4", 3),
    "gather": Form("gather|deal 2 to row|shuffle row", 2, weight=0.5),
    "reveal to all": Form("reveal <p>.hand", weight=0.5),
    "reveal to one": Form("reveal stock.top to <p> if stock", weight=0.7),
    "reveal a secret place": Form(
        "if row:|    place = <number> % count(row) + 1|    reveal row[place] to <p>", weight=0.7
    ),
}

TELLINGS = {
    "tell a number": Form('announce "It is {public(<number>)}."'),
    "tell a test": Form('announce "That is {public(<test>)}."', weight=2),
    "branch on what is told": Form(
        'if public(<test>):|    announce "Yes."|    <effect>|else:|    announce "No."'
    ),
    "tell a number in silence": Form(
        'announce "Hush."|told = (told * 3 + public(<number>)) % 531441', weight=0.6
    ),
    "tell a test in silence": Form(
        'announce "Listen."|told = (told * 3 + number(public(<test>))) % 531441', weight=0.6
    ),
    "tell a card": Form('announce "On top: {public(stock.top)}." if stock', weight=0.4),
    "tell a suit": Form('announce "Below: {public(row.bottom.suit)}." if row', weight=0.5),
    "tell some cards": Form(
        'announce "Hearts: {public([c for c in <p>.hand if c.suit is hearts])}."', weight=0.5
    ),
    "announce under a secret test": Form('announce "Aha." if <test>', weight=0.6),
    "announce a roll": Form(
        'face = random(0 to 1)|announce "Rolled {face}."|secret = (secret + face) % 3', 2
    ),
    "an open variable": Form("board = <number>|ask <p> to wait"),
    "an open variable under a secret test": Form("board += 1 if <test>|ask <p> to wait"),
    "an open variable read later": Form("board = <number>|ask <p> to wait|<q>.mine = board % 3"),
    "a score": Form("<p>.score += <number>|ask <q> to wait"),
}

CHOICES = {
    "wait": Form("ask <p> to wait"),
    "an open number": Form("ask <p> to call n in 0 to 1:|    secret = (secret + n) % 3", 2),
    "a secret choice": Form("<secret_choice>", weight=3),
    "limited by an own variable": Form(
        'ask <p> to bid n in 0 to 2:|    require n <= <p>.mine "That is too much."', 2, weight=2
    ),
    "a domain from an own variable": Form("ask <p> to offer n in 0 to <p>.mine", 2),
    "secret and limited": Form(
        'ask <p> secretly to dodge n in 0 to 2:|    forbid n == <p>.ours "Not that one."'
        "|    secret = n",
        2,
    ),
    "limited by another's variable": Form(
        'ask <p> to hint n in 0 to 2:|    require n >= <q>.brow "That is too low."', 2
    ),
    "a verb that needs a card": Form(
        'ask <p>:|    to boast:|        require QS in <p>.hand "You have no queen."|    to pass',
        1.5,
        weight=2,
    ),
    "play a card": Form("if <p>.hand:|    ask <p> to play card from <p>.hand to table", 1.5),
    "follow suit": Form(
        "if <p>.hand:|    ask <p> to follow card from <p>.hand to table:"
        '|        if able card.suit is hearts "You must play a heart."',
        1.5,
        weight=2,
    ),
    "give a card unseen": Form(
        "if <p>.hand:|    ask <p> to give card from <p>.hand to <q>.hand", 1.5
    ),
    "bury a card unseen": Form(
        "if <p>.hand:|    ask <p> to bury card from <p>.hand to row:"
        '|        if able card is not QS "Keep the queen."',
        1.5,
    ),
    "a secret card": Form(
        "if <p>.hand:|    ask <p> secretly to mark card from <p>.hand:|        kept = card", 1.5
    ),
    "several cards": Form(
        "if count(<p>.hand) > 1:|    ask <p> to shed 2 cards from <p>.hand to row", 2
    ),
    "pick blind": Form(
        "if row:|    ask <p> to take spot in places(row):|        move row[spot] to <p>.hand", 2
    ),
    "a secret place": Form(
        "if row:|    ask <p> secretly to lift spot in places(row):|        move row[spot] to row", 2
    ),
    "a secret place in a seen pile": Form(
        "if stock:|    move stock.top to table at <number> % (count(table) + 1) + 1"
        "|ask <p> to wait",
        weight=0.5,
        copies=False,
    ),
    "shuffle a seen pile": Form(
        "shuffle table if count(table) < 3|ask <p> to wait", 2, weight=0.5, copies=False
    ),
}

FLOW = {
    "a secret branch": Form("if <test>:|    <effect>|else:|    <effect>"),
    "anything under a secret test": Form("if <test>:|    <step>"),
    "the same verb in both branches": Form(
        "if <test>:|    ask <p> to nod|    <effect>|else:|    ask <p> to nod"
    ),
    "a different verb in each branch": Form(
        "if <test>:|    ask <p> to nod|else:|    ask <p> to frown", weight=0.5
    ),
    "a different player in each branch": Form(
        "if <test>:|    ask <p> to wait|else:|    ask <q> to wait", weight=0.4
    ),
    "a secret loop count": Form("repeat <number>:|    <effect>", passes=2),
    "a loop of steps": Form("repeat 2:|    <step>", passes=2),
    "a local carried round": Form(
        "carried = 0|repeat 2:|    if carried == 1:|        <effect>|    carried = <number>",
        passes=2,
    ),
    "a variable carried round": Form(
        "repeat 2:|    <p>.mine = secret|    secret = <number>|    ask <q> to wait", passes=2
    ),
    "break under a secret test": Form("repeat 2:|    break if <test>|    <effect>", passes=2),
    "continue under a secret test": Form(
        "for turn in 1 to 2:|    continue if <test>|    secret = (secret + turn) % 3", passes=2
    ),
    "break past a choice": Form(
        "repeat 2:|    ask <p> to wait|    break if <test>|    <effect>|ask <p> to wait", passes=2
    ),
    "a secret while": Form("while secret > 0:|    secret -= 1|    bump(<p>, 1)", weight=0.5),
    "a loop over hidden cards": Form(
        "for held in <p>.hand:|    break if held is QS|    secret = (secret + 1) % 3"
    ),
    "end under a secret test": Form("end game if <test>", weight=0.6),
    "a starter drawn at random": Form(
        "starter = random(players)|if starter.score < 99:|    <effect>|    ask starter to open", 3
    ),
    "a starter who may be passed over": Form(
        "opener = random(players)|for each in players from opener if each is not <p>:"
        "|    ask each to begin|    break|secret = number(opener) % 3",
        3,
    ),
    "a starter who is moved on in secret": Form(
        "lead = random(players)|if lead.score < 99:|    ask lead + random(0 to 1) to lead"
        "|secret = number(lead) % 3",
        6,
    ),
}

STEPS = {
    "an effect": Form("<effect>", weight=3),
    "a telling": Form("<telling>", weight=3),
    "a choice": Form("<choice>", weight=3),
    "a flow": Form("<flow>", weight=3),
}

# The first secret of a game without cards.
OPENINGS = {
    "chance in a local": Form("roll = random(0 to 2)", 3),
    "chance in a local, and more": Form("roll = random(0 to 1)|<chance>", 2),
    "open with chance": Form("<chance>", weight=3),
    "open with a secret choice": Form("<secret_choice>", weight=2),
}

# The first secret of a game with cards. A whole shuffle's ways depend on the deck.
DEALS = {
    "a card each": Form(
        "shuffle stock|for each in players:|    deal 1 to each.hand if stock", weight=2
    ),
    "two and one": Form("shuffle stock|deal 2 to <p>.hand|deal 1 to <q>.hand", weight=2),
    "one card": Form("shuffle stock|deal 1 to <p>.hand"),
    "a card for a team": Form("shuffle stock|deal 1 to <p>.signals|deal 1 to <q>.hand", weight=0.5),
    "a hand and a pile": Form("shuffle stock|deal 1 to <p>.hand|deal 2 to row"),
    "a hand that others see": Form("shuffle stock|deal 2 to <p>.rack|deal 1 to <q>.hand"),
    "part of the deck": Form(
        "deal 3 to row|shuffle row|deal 2 from row to <p>.hand", 6, weight=0.5
    ),
    "known cards face down": Form("deal 2 to table|move table to row|<opening>", weight=0.5),
}

# Each sets a score once, so that the secrets matter.
ENDINGS = {
    "score a secret": Form("ask <p> to wait|<p>.score += <number> + 3 * number(<test>)"),
    "guess a secret": Form("ask <p> to guess n in 0 to 1|<p>.score += number(n == <number>)", 2),
}

FORMS = {
    "number": NUMBERS,
    "test": TESTS,
    "chance": CHANCE,
    "secret_choice": SECRET_CHOICES,
    "effect": EFFECTS,
    "telling": TELLINGS,
    "choice": CHOICES,
    "flow": FLOW,
    "step": STEPS,
    "opening": OPENINGS,
    "deal": DEALS,
    "ending": ENDINGS,
}
