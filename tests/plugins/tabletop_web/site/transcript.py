"""Plays a game, and notes all that can be seen of it. It runs here, and in Pyodide."""

import hashlib
import json
import random

import tabletop
from tabletop_web.feed import Feed

LONGEST = 250  # moves
SEARCHES = 6
BOT = "search:playouts=40:training=0.001"  # which trains and chooses alike on every machine


def transcript(game, seed):
    chance = random.Random(seed)
    table = tabletop.Table(game, ["human"] * game.default_players, seed)
    feed, bot, lines = Feed(table, 0), tabletop.bot(BOT, seed), []
    for number in range(LONGEST):
        shown = json.dumps(feed.news(), sort_keys=True)
        lines.append(hashlib.sha256(shown.encode()).hexdigest()[:12])
        if table.is_over:
            break
        view = table.view(table.to_move)
        legal = view.legal_moves()
        if number < SEARCHES:
            lines.append(repr([(str(move), result) for move, result in bot.advise(view)]))
        move = chance.choice(legal)
        lines.append(f"{view.seat}: {move} of {', '.join(legal)}")
        table.play(view.seat, move)
    return [*lines, repr(table.view(None).scores)]
