"""What to say of each way in which a secret can get out."""

from __future__ import annotations

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, Variable
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.secrets import CLEAN, Route, Taint, first_of
from tabletop.diagnostics import Diagnostic, Place


@immutable
class Surroundings:
    """What decides, unseen by the table, whether some code runs."""

    test: Place | None = None  # the nearest that reads something hidden
    hidden: Taint = CLEAN  # what that test reads
    in_secret_choice: bool = False  # of one verb among several


class Leaks:
    def __init__(self, problems: Problems, names: dict[ir.Local, tuple[str, Place]]) -> None:
        self._problems = problems
        self._names = names

    def _refuse(self, taint: Taint, message: str, place: Place, help: str, *notes: str) -> None:
        """`message` has a gap for the secret."""
        secret = first_of(taint)
        if secret.route is not Route.DIRECT:
            notes = (*notes, "the secret comes by way of an earlier pass of a loop, or a jump")
        report = self._problems.tolerate if secret.route is Route.INDIRECT else self._problems.add
        report(Diagnostic(message.format(secret), place, help, notes))

    def premise(self, unseen: Taint, place: Place) -> None:
        family = first_of(unseen).family
        self._refuse(
            unseen,
            "this depends on {}, which the player who chooses may not see",
            place,
            "the legal moves would give it away: move what the chooser needs to where they see it",
            *([f"it is declared at {family.place}"] if family else []),
        )

    def kept_at_choice(self, local: ir.Local, hidden: Taint, choice: Place) -> None:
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

    def announcement(self, mark: marks.Announces, hidden: Taint, around: Surroundings) -> None:
        if hidden:
            help = "write `{public(...)}` if the table is meant to know"
            if isinstance(first_of(hidden).family, Variable):
                help += ", or declare it `seen by all`"
            self._refuse(
                hidden, "this announces something from {}, which is hidden", mark.text, help
            )
            return
        self.seen_to_run(mark.place, around)
        if around.in_secret_choice:
            help = "announce it after the choices, or drop `secretly`"
            self._problems.warn("this leaks which secret move was chosen", mark.place, help)

    def seen_to_run(self, place: Place, around: Surroundings) -> None:
        """Everyone sees what happens at `place`, and so learns how the tests round it came out."""
        if around.test:
            secret = first_of(around.hidden)
            message = f"this test leaks {secret}: all see whether line {place.line} runs"
            help = "if the table is meant to know, write `public(...)`"
            self._problems.warn(message, around.test, help)

    def shown(self, mark: marks.Shown, hidden: Taint) -> None:
        if mark.together and any(secret.family is None for secret in hidden):
            help = "keep the cards in a hidden zone until the `together` loop has ended"
            self._problems.warn(
                "this leaks a secret choice to those who choose later", mark.place, help
            )

    def open_store(
        self, mark: marks.Stores, variable: Variable, hidden: Taint, around: Surroundings
    ) -> None:
        is_choice = mark.together and any(secret.family is None for secret in hidden)
        if hidden and (is_choice or variable.type.kind in ("card", "cards", "rank", "suit")):
            message = f"this leaks {first_of(hidden)} into `{variable.name}`, which everyone sees"
            self._problems.warn(message, mark.place, "if that is meant, write `public(...)`")
        elif around.in_secret_choice:
            message = f"this leaks which secret move was chosen: everyone sees `{variable.name}`"
            self._problems.warn(message, mark.place, "keep the choice in a hidden variable for now")

    def secret_store(self, mark: marks.Stores, variable: Variable, taint: Taint) -> None:
        if variable.type is CARDS:
            help = "keep hidden cards in a hidden zone, or else declare it `seen by all`"
        elif mark.is_unbounded:
            help = "declare it `seen by all`, or give it a range, as in `: 0 to 13`"
        else:
            return
        message = f"`{variable.name}` is hidden, and bots cannot guess at so many possible values"
        self._refuse(taint, message, mark.place, help, f"it is declared at {variable.place}")
