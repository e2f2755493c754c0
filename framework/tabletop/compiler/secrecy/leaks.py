"""What to say of each way in which a secret can get out."""

from __future__ import annotations

from tabletop.compiler.ir import marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, Variable
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.control import Surroundings
from tabletop.compiler.secrecy.secrets import Route, Secret, Taint, first_of, without_chance
from tabletop.diagnostics import Diagnostic, Place

_STEPS_AT_EACH_END = 2  # of a path that is too long to give in full
# By an announcement's cue: what it does with a secret, and how to say that this is meant.
_TELLINGS = {
    None: ("this announces something", "{public(...)}"),
    "prompt": ("all hear this prompt, and it holds something", "{public(...)}"),
    "pause": ("this lays out cards", "public(...)"),
    "explain": ("all hear this explanation, and it is given something", "public(...)"),
}


class Leaks:
    def __init__(self, problems: Problems, names: dict[ir.Local, tuple[str, Place]]) -> None:
        self._problems = problems
        self._names = names
        self._only_chance: dict[Place, bool] = {}  # for each premise that the chooser cannot judge

    def _refuse(self, taint: Taint, message: str, place: Place, help: str, *notes: str) -> None:
        """`message` has a gap for the secret."""
        secret = first_of(taint)
        report = self._problems.tolerate if secret.route is Route.INDIRECT else self._problems.add
        path = _path_of(secret, place)
        report(Diagnostic(message.format(secret), place, help, (*notes, *path)))

    def premise(self, unseen: Taint, place: Place) -> None:
        hidden = without_chance(unseen)
        self._only_chance[place] = not hidden and self._only_chance.get(place, True)
        if not hidden:
            return
        family = first_of(hidden).family
        self._refuse(
            hidden,
            "this depends on {}, which the player who chooses may not see",
            place,
            "the legal moves would give it away: move what the chooser needs to where they see it",
            *([f"it is declared at {family.place}"] if family else []),
        )

    def warn_of_chance(self) -> None:
        """Comes last, since a later pass of a loop may bring a worse secret to the same place."""
        for place in (place for place, is_mild in self._only_chance.items() if is_mild):
            message = "this depends on chance that the table has not been shown"
            self._problems.warn(message, place, "announce the roll, or write `public(...)`")

    def kept_at_choice(self, local: ir.Local, taint: Taint, choice: Place) -> None:
        if not (hidden := _plain(without_chance(taint))):
            return
        name, place = self._names.get(local, ("", choice))
        subject = f"`{name}`" if name else "a value in use here"
        help = (
            "work it out after the choice, keep it in a zone or a hidden variable, "
            "or tell the table with `public(...)`"
        )
        message = subject + " holds something from {} while a choice is made"
        self._refuse(hidden, message, place, help, f"the choice is at {choice}")

    def open_target(self, target: ir.At, place: Place) -> None:
        message = f"everyone sees `{target.zone.name}`, so this choice would not be secret"
        self._problems.add(Diagnostic(message, place, "move the card to a hidden zone for now"))

    def announcement(
        self, mark: marks.Announces, cue: str | None, hidden: Taint, around: Surroundings
    ) -> None:
        if hidden:
            message, mended = _TELLINGS[cue]
            help = f"write `{mended}` if the table is meant to know"
            if isinstance(first_of(hidden).family, Variable):
                help += ", or declare it `seen by all`"
            self._refuse(hidden, message + " from {}, which is hidden", mark.text, help)
            return
        self.seen_to_run(mark.place, around)
        if around.in_secret_choice:
            help = f"{cue or 'announce it'} after the choices, or drop `secretly`"
            self._problems.warn("this leaks which secret move was chosen", mark.place, help)

    def seen_to_run(self, place: Place, around: Surroundings) -> None:
        """Everyone sees what happens at `place`, and so learns how the tests round it came out."""
        if around.test:
            secret = first_of(around.hidden)
            message = f"this test leaks {secret}: all see whether line {place.line} runs"
            help = "if the table is meant to know, write `public(...)`"
            self._problems.warn(message, around.test, help)

    def shown(self, mark: marks.Shown, hidden: Taint) -> None:
        if mark.together and any(secret.kind == "choice" for secret in hidden):
            help = "keep the cards in a hidden zone until the `together` loop has ended"
            self._problems.warn(
                "this leaks a secret choice to those who choose later", mark.place, help
            )

    def open_store(
        self, mark: marks.Stores, variable: Variable, hidden: Taint, around: Surroundings
    ) -> None:
        is_choice = mark.together and any(secret.kind == "choice" for secret in hidden)
        if hidden and (is_choice or variable.type.kind in ("card", "cards", "rank", "suit")):
            message = f"this leaks {first_of(hidden)} into `{variable.name}`, which everyone sees"
            self._problems.warn(message, mark.place, "if that is meant, write `public(...)`")
        elif around.in_secret_choice:
            message = f"this leaks which secret move was chosen: everyone sees `{variable.name}`"
            self._problems.warn(message, mark.place, "keep the choice in a hidden variable for now")

    def secret_store(self, mark: marks.Stores, variable: Variable, taint: Taint) -> None:
        if not (taint := _plain(taint)):
            return
        if variable.type is CARDS:
            help = "keep hidden cards in a hidden zone, or else declare it `seen by all`"
        elif mark.is_unbounded:
            help = "declare it `seen by all`, or give it a range, as in `: 0 to 13`"
        else:
            return
        message = f"`{variable.name}` is hidden, and bots cannot guess at so many possible values"
        self._refuse(taint, message, mark.place, help, f"it is declared at {variable.place}")


def _plain(taint: Taint) -> Taint:
    """Samples can hide a secret that is only kept, so one by an indirect route is no fault."""
    return frozenset(secret for secret in taint if secret.route is not Route.INDIRECT)


def _path_of(secret: Secret, leak: Place) -> list[str]:
    if all(
        (step.place.source, step.place.line) == (leak.source, leak.line) for step in secret.path
    ):
        return []  # the line that is shown says it all
    notes, source = [], str(secret)
    for step in secret.path:
        if step.by_test:
            notes.append(f"`{step.name}` takes it from {source} by the test at {step.place}")
        else:
            notes.append(f"`{step.name}` takes it from {source} at {step.place}")
        source = f"`{step.name}`"
    if len(notes) > 2 * _STEPS_AT_EACH_END + 1:
        notes[_STEPS_AT_EACH_END:-_STEPS_AT_EACH_END] = ["it passes through other locals"]
    return notes
