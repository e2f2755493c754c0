"""Seeded random rulesets that use the whole language. Some of them fault as they run."""

import random

HEAD = """\
game "Random {seed}"
players {players}
{teams}
deck "french":
    packs {packs}
    without {without}
enum tone: dull, plain, bright

zone hand per player, seen by all
pile fan per player, seen by all
zone pool, seen by all
pile heap, seen by all
pile row[3], seen by all
zone bin[suits], seen by all
var dealer: player, seen by all
var total = 3, seen by all
var dial: -5 to 40, seen by all
var chips per player = 10, seen by all
var flag = false, seen by all
var marked: card, seen by all
var noted: cards, seen by all
var liked per player: cards, seen by all
var trumps: suit, seen by all
var wanted: rank, seen by all
var mood: tone, seen by all

define worth(card):
    return 30 if card is QS
    return card.pips if card.suit is hearts
    return 0

define longest_run(cards):
    best = 0
    run = 0
    for r in ranks:
        run = run + 1 if any(c.rank is r for c in cards) else 0
        best = max(best, run)
    return best

rules:
    dealer = random(players)
    play hands until hand_number >= 2:
        gather
        shuffle stock
        for p in players:
            deal {dealt} to p.hand
            deal 3 to p.fan
        deal 5 to heap
        deal 4 to pool
        deal 2 to row[2]
        move stock.top from stock to row[1]
"""

VARIABLES = {
    "number": ["total", "dial", "hand_number", "{player}.chips", "{player}.score"],
    "truth": ["flag"],
    "card": ["marked"],
    "cards": ["noted", "{player}.liked"],
    "player": ["dealer"],
    "suit": ["trumps"],
    "rank": ["wanted"],
    "tone": ["mood"],
    "pile": ["heap", "{player}.fan", "row[1]", "row[2]", "row[1 + {number} % 3]"],
    "zone": ["{pile}", "{pile}", "pool", "{player}.hand", "{player}.hand", "bin[clubs]"],
}
CONSTANTS = {
    "number": ["0", "1", "2", "3", "7", "13", "(-4)", "100", "players"],
    "truth": ["true", "false"],
    "card": ["QS", "AH", "10D", "3C"],
    "cards": ["deck", "[QS, AH, 5D]", "{zone}", "{zone}", "{zone}", "{zone}"],
    "player": ["seat(0)"],
    "suit": ["hearts", "clubs", "spades"],
    "rank": ["queen", "ace"],
    "tone": ["dull", "bright"],
}
# `<domain>` declares a name for the whole form, and `@` stands for it.
FORMS = {
    "number": [
        *("({number} + {number})", "({number} - {number})", "({number} * {number} % 997)"),
        *("({number} / 3)", "({number} / 4)", "({number} % 5)", "({number} % 8)", "(-{number})"),
        *("({number} / (1 + abs({number})))", "({number} % (1 + count({cards})))"),
        *("min({number}, {number})", "max({number}, {number})", "abs({number})"),
        *("count({cards})", "count({zone})", "worth({card})", "{card}.pips", "{player}.seat"),
        *("number({truth})", "number({suit})", "position({card}, {pile})", "longest_run({cards})"),
        *("sum({number} for <any>)", "sum(worth(@) for <card>)", "count(@ for <any> if {truth})"),
        *("max({number} for <any> if {truth})", "min({number} for <any>)"),
        *("first({number} for <any> if {truth})", "sum(count(@) for <cards> if {truth})"),
    ],
    "truth": [
        *("({number} < {number})", "({number} >= {number})", "({number} == {number})"),
        *("({truth} and {truth})", "({truth} or {truth})", "(not {truth})", "(not {cards})"),
        *("({card} in {cards})", "({card} not in {zone})", "({card} is {card})"),
        *("({card} is none)", "({card}.suit is {suit})", "({card}.rank > {rank})"),
        *("({player} is not {player})", "({cards} == {cards})", "({tone} <= {tone})"),
        *("any({truth} for <any>)", "all({truth} for <any>)", "any(@.suit is {suit} for <card>)"),
    ],
    "card": [
        *("{pile}.top", "{pile}.bottom", "{pile}[total - {number} % 5]", "card_of({rank}, {suit})"),
        *("first(@ for <card> if {truth})", "highest(@ for <card> by @.pips)"),
        *("lowest(@ for <card> if {truth} by {number})", "highest(@ for <card> by @.rank)"),
    ],
    "cards": [
        *("({cards} + {cards})", "({cards} - {cards})", "({cards} + {card})", "({zone} - {card})"),
        *("[@ for <card> if {truth}]", "[@ for <card> if @.suit is {suit}]"),
        *("[@ for <card> if @.pips > {number}]", "[@ for <card> if @ in {cards}]"),
    ],
    "player": [
        *("{player}.left", "{player}.right", "({player} + {number})"),
        *("highest(@ for <player> by {number})", "lowest(@ for <player> by count(@.hand))"),
    ],
    "suit": ["{card}.suit", "(diamonds + {number})", "highest(@ for <suit> by {number})"],
    "rank": ["{card}.rank", "(king + {number})", "max(@.rank for <card>)"],
    "tone": ["(plain + {number})", "first(@ for <tone> if {truth})"],
}
RISKY_FORMS = {
    "number": [
        "({number} / (total - {number}))",
        "({number} * 1000000 * {number})",
        "row[total - {number}].top.pips",
    ],
    "player": ["first(@ for <player> if {truth})", "seat(total - {number})"],
}
DOMAINS = {
    "number": [
        "1 to 3",
        "{number} % 4 down to 0",
        "2 to {number} % 6",
        "[1, 5, 10]",
        "places({pile})",
    ],
    "card": ["{zone}", "{zone}", "{cards}"],
    "cards": ["subsets([QS, AH, 5D])", "subsets(few, 2)", "subsets(few)"],
    "player": ["players", "players from {player}"],
    "suit": ["suits"],
    "rank": ["ranks"],
    "tone": ["tone"],
}
SIMPLE = [
    *("total = {number} % 1000", "total += {number} % 7", "dial = {number} % 40 - 5"),
    *("{player}.score += {number} % 50", "{player}.chips -= {number} % 9", "flag = {truth}"),
    *("marked = {card}", "noted = {cards}", "{player}.liked = {cards}", "dealer = {player}"),
    *("trumps = {suit}", "wanted = {rank}", "mood = {tone}", "total = random(1 to 6)"),
    *("marked = random(deck)", "trumps = random(suits)", "shuffle {pile}", "shuffle stock"),
    *("deal 1 to {zone} if stock", "deal 2 to {zone} if count(stock) > 1", "move {zone} to {zone}"),
    *("deal min(count(heap), 3) from heap to {zone}", "move heap.top from heap to {zone} if heap"),
    *("move heap.bottom from heap to {pile} at 1 if heap", "move pool to stock", "reveal pool"),
    *("move [@ for <card> if {truth}] from $ to {zone}", 'announce "{{total}} so far."'),
    "move pool to row[3]",
    "move first(c for c in pool) from pool to heap at 1 + {number} % (count(heap) + 1) if pool",
]
RISKY = [
    *("dial = {number}", "deal {number} to {zone}", "move {card} from {zone} to {zone}"),
    *("move {cards} from {zone} to {zone}", 'fail "It went wrong." if {truth} and {truth}'),
    *("marked = random({cards})", "total *= 100000", "end game if {truth} and {truth}"),
]


def ruleset_text(seed):
    return _Writer(seed).text()


class _Writer:
    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.risk = self.random.choice([0, 0, 0.02, 0.15])
        self.names = []  # those in scope, each with its type
        self.made = 0
        self.lines = []

    def text(self):
        players = self.random.choice([1, 2, 3, 4, 4, 5])
        head = HEAD.format(
            seed=self.seed,
            players=players,
            teams="teams 2" if players == 4 and self.random.random() < 0.5 else "",
            packs=self.random.choice([1, 1, 1, 2, 2, 3, 6]),
            without=self.random.choice(["2C", "2C, 4H, KS"]),
            dealt=self.random.randint(2, 5),
        )
        self.write(2, "few = dealer.hand")
        for _ in range(3):
            self.statement(2, in_loop=False)
            self.random.choice([self.ask, self.loop])(2, in_loop=False)
        self.ask(2, in_loop=False)
        ending = self.random.choice(["lowest score wins", "highest score wins"])
        return "\n".join([head, *self.lines, "", ending, ""])

    def write(self, indent, line):
        self.lines.append("    " * indent + line)

    def declare(self, kind):
        self.made += 1
        self.names.append((f"v{self.made}", kind))
        return f"v{self.made}"

    def expression(self, kind, depth):
        chance = self.random.random
        if kind in RISKY_FORMS and depth > 0 and chance() < self.risk:
            return self.fill(self.random.choice(RISKY_FORMS[kind]), depth - 1)
        if kind in FORMS and depth > 0 and chance() < 0.7:
            choice = f"({{{kind}}} if {{truth}} else {{{kind}}})"
            return self.fill(self.random.choice([*FORMS[kind], choice]), depth - 1)
        named = [name for name, its_kind in self.names if its_kind == kind]
        if named and chance() < 0.6:
            return self.random.choice(named[-3:])
        return self.fill(self.random.choice(VARIABLES[kind] + CONSTANTS.get(kind, [])), depth - 1)

    def domain(self, kind, depth):
        return self.fill(self.random.choice(DOMAINS[kind]), depth)

    def fill(self, form, depth):
        in_scope = len(self.names)
        for wanted in ("any", *DOMAINS):
            if f"<{wanted}>" in form:
                kind = self.random.choice(list(DOMAINS)) if wanted == "any" else wanted
                domain = self.expression("zone", 0) if "$" in form else self.domain(kind, depth - 1)
                name = self.declare(kind)
                form = form.replace(f"<{wanted}>", f"@ in {domain}").replace("$", domain)
                form = form.replace("@", name)
        filled = form.format_map(_Blanks(lambda kind: self.expression(kind, depth)))
        del self.names[in_scope:]
        return filled

    def block(self, indent, statements, in_loop):
        in_scope = len(self.names)
        for _ in range(statements):
            self.statement(indent, in_loop)
        del self.names[in_scope:]

    def statement(self, indent, in_loop):
        roll = self.random.random()
        if self.random.random() < self.risk:
            self.write(indent, self.fill(self.random.choice(RISKY), 2))
        elif roll < 0.35 + 0.12 * (indent - 2) or indent > 5:
            self.write(indent, self.fill(self.random.choice(SIMPLE), 2))
        else:
            compound = [self.local, self.branch, self.loop, self.loop, self.ask, self.ask]
            self.random.choice(compound + [self.leave] * in_loop)(indent, in_loop)

    def local(self, indent, in_loop):
        kind = self.random.choice(list(FORMS))
        value = self.expression(kind, 3)
        self.write(indent, f"{self.declare(kind)} = {value}")

    def leave(self, indent, in_loop):
        self.write(indent, self.fill(self.random.choice(["break", "continue"]) + " if {truth}", 2))

    def branch(self, indent, in_loop):
        for head in ("if {truth}:", "elif {truth}:", "else:"):
            if head.startswith("if") or self.random.random() < 0.5:
                self.write(indent, self.fill(head, 2))
                self.block(indent + 1, self.random.randint(1, 2), in_loop)

    def loop(self, indent, in_loop):
        in_scope, roll = len(self.names), self.random.random()
        if roll < 0.15:
            self.write(indent, self.fill("repeat {number} % 4:", 1))
        elif roll < 0.3:
            counter = self.declare("number")
            self.write(indent, f"{counter} = 0")
            self.write(indent, self.fill(f"until {counter} > 2 or {{truth}}:", 1))
            self.write(indent + 1, f"{counter} += 1")
        else:
            kind = self.random.choice(["number", "player", "player", "card", "suit", "tone"])
            domain = self.domain(kind, 1)
            if kind == "card":  # a pile may not change while a loop goes through it
                domain = self.fill(
                    self.random.choice(["pool", "{player}.hand", "({zone} + QS)"]), 0
                )
            test = self.fill(self.random.choice(["", "", " if {truth}"]), 1)
            self.write(indent, f"for {self.declare(kind)} in {domain}{test}:")
        if self.random.random() < 0.4:
            self.ask(indent + 1, in_loop=True)
        self.block(indent + 1, self.random.randint(1, 2), in_loop=True)
        del self.names[in_scope:]

    def ask(self, indent, in_loop):
        if self.random.random() < 0.15:
            self.write(indent, "if count(pool) >= 2:")
            self.write(indent + 1, self.fill("ask {player} to lay 2 cards from pool to {pile}", 1))
            return
        self.write(indent, self.fill("ask {player}:", 1))
        for verb in self.random.sample(["play", "bid", "name", "take"], self.random.randint(1, 3)):
            self.alternative(indent + 1, verb, in_loop)
        if self.random.random() > 3 * self.risk:
            self.write(indent + 1, "to pass")

    def alternative(self, indent, verb, in_loop):
        in_scope, parameters = len(self.names), []
        for _ in range(self.random.choice([0, 1, 1, 1, 2])):
            kind = self.random.choice(["card", "card", "number", "number", "player", "suit"])
            if kind == "card" and not any(" from " in earlier for earlier in parameters):
                domain = self.fill(self.random.choice(["from {zone} to {zone}", "from {zone}"]), 0)
            else:
                domain = f"in {self.domain(kind, 1)}"
            parameters.append(f"{self.declare(kind)} {domain}")
        self.write(indent, f"to {verb} {', '.join(parameters)}".rstrip() + ":")
        cards = [name for name, kind in self.names[in_scope:] if kind == "card"]
        if cards and self.random.random() < 0.5:
            self.write(indent + 1, self.fill("if {truth}:", 0))
            for test in self.random.sample(["suit is hearts", "pips > 8", "rank is not ace"], 2):
                self.write(indent + 2, f'if able {cards[-1]}.{test} "No."')
        for _ in range(self.random.randint(0, 2)):
            word = self.random.choice(["require", "forbid", "if able", "if able"])
            when = self.random.choice(["", "", " if {truth}"])
            self.write(indent + 1, self.fill(f'{word} {{truth}} "No."{when}', 2))
        self.block(indent + 1, self.random.randint(1, 2), in_loop)
        del self.names[in_scope:]


class _Blanks:
    def __init__(self, make):
        self.make = make

    def __getitem__(self, kind):
        return self.make(kind)
