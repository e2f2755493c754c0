"""A stopped game in a form that is equal whichever copies of its cards it names."""


class Worlds:
    def __init__(self, game):
        self._program = program = game.program(game.default_players)
        self._faces = [card.code for card in program.cards]
        self._variables = _cells(program.variables)
        self._zones = _cells(program.zones)
        self._known = {}

    def of(self, snapshot):
        """Pairs of a name and a value, for all but the random streams and the count of moves."""
        where = snapshot.site, snapshot.calls, snapshot.to_move
        key = where, snapshot.variables, snapshot.zones, snapshot.locals
        if key not in self._known:
            self._known[key] = (("site, calls and mover", where), *self._contents(snapshot))
        return self._known[key]

    def _contents(self, snapshot):
        for (name, variable), code in zip(self._variables, snapshot.variables, strict=True):
            yield name, self._value(code, variable.type.kind)
        for (name, zone), cards in zip(self._zones, snapshot.zones, strict=True):
            faces = [self._faces[card] for card in cards]
            yield name, " ".join(faces if zone.ordered else sorted(faces))
        live = self._program.live(snapshot.site, snapshot.calls)
        for local, code in zip(live, snapshot.locals, strict=True):
            yield f"local {local.number}", self._value(code, local.type.kind)

    def _value(self, code, kind):
        if kind == "cards":
            return " ".join(face for card, face in enumerate(self._faces) if code >> card & 1)
        return self._faces[code] if kind == "card" and code >= 0 else code


def in_words(world):
    return ", ".join(f"{name} = {value!r}" for name, value in world)


def _cells(families):
    return [
        (family.name if family.size == 1 else f"{family.name}#{index}", family)
        for family in sorted(families, key=lambda family: family.base)
        for index in range(family.size)
    ]
