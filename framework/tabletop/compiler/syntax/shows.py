"""The part of the builder that makes `show` and `readout`, their lines, and cues."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.expressions import Parts, as_name
from tabletop.compiler.syntax.tokens import Token, span


class ShowBuilder:
    _tokens: Sequence[Token]

    def show(self, parts: Parts) -> tree.Show:
        subject, (role, size), title, test, *_ = parts
        return tree.Show(subject.place, subject, role, size, title, test, ())

    def holders_subject(self, parts: Parts) -> tree.HoldersSubject:
        return tree.HoldersSubject(parts[1][-1].name.place, tuple(parts[1]))

    def shown_holder(self, parts: Parts) -> tree.ShownHolder:
        names = [as_name(part) for part in parts if part.kind == "word"]
        index = names.pop() if parts[-1].text == "]" else None
        owner = names[0] if len(names) > 1 else None
        return tree.ShownHolder(span(parts[0].place, parts[-1].place), owner, names[-1], index)

    def move_subject(self, parts: Parts) -> tree.MoveSubject:
        _, player, _, verb, *rest = parts
        parameters = tuple(map(as_name, rest[0])) if rest else ()
        return tree.MoveSubject(verb.place, as_name(player), as_name(verb), parameters)

    def readout_subject(self, parts: Parts) -> tree.ReadoutSubject:
        owner, owners = map(as_name, parts[3::2]) if len(parts) > 2 else (None, None)
        return tree.ReadoutSubject(parts[1].place, parts[1].text, owner, owners)

    def role(self, parts: Parts) -> tuple[tree.Name | None, tree.Expr | None]:
        return as_name(parts[1]) if parts else None, parts[3] if len(parts) > 2 else None

    def caption(self, parts: Parts) -> tree.Text | None:
        return parts[0] if parts else None

    def cue(self, parts: Parts) -> tree.Cue:
        word, *value = parts
        return tree.Cue(word.place, word.text, value[0] if value else None, self._may_be_call())

    def sort_line(self, parts: Parts) -> tree.ShowLine:
        return tree.ShowLine(parts[0].place, "sort", parts[3], card=as_name(parts[1]))

    def text_line(self, parts: Parts) -> tree.ShowLine:
        return tree.ShowLine(parts[0].place, parts[0].text, text=parts[1])

    def value_line(self, parts: Parts) -> tree.ShowLine:
        word, value, *rest = parts
        text = rest[0] if rest else None
        return tree.ShowLine(word.place, word.text, value, text, may_be_call=self._may_be_call())

    def select_line(self, parts: Parts) -> tree.ShowLine:
        word, *_, cards, verb = parts
        return tree.ShowLine(
            word.place,
            "select",
            cards,
            count=parts[1] if len(parts) > 3 else None,
            verb=verb and as_name(verb),
            may_be_call=self._may_be_call(),
        )

    def _may_be_call(self) -> bool:
        """Whether the line is a word and one pair of round brackets, but for any closing `if`."""
        texts = [token.text for token in self._tokens[1:]]
        if texts[:1] != ["("]:
            return False
        depth = 0
        for number, text in enumerate(texts, 1):
            depth += (text == "(") - (text == ")")
            if not depth:
                return texts[number : number + 1] in ([], ["if"])
        return False
