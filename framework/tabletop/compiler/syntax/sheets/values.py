"""What a cell says, as a number or as a word that rules can use."""

from __future__ import annotations

import re
from decimal import Decimal
from unicodedata import normalize

from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.yaml_nodes import Scalar
from tabletop.diagnostics import error

LEAVE_IT_OUT = "to leave a column out of the game, start its heading with `#`"

_NOTHING = ("-", "–", "—", "n/a", "none")
_WHOLE = re.compile(r"([-+]?) ?0*([0-9]+)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,20})?[eE][-+]?0?[0-9]")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*")
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÀ-Ý][A-Z/0_]+[!?]|#N/?A|Err:[0-9]{3}")
_MOST_WORDS = 3  # of an attribute
_LONGEST = 40


def word_of(text: str) -> str:
    """`kings_court` for `King's Court`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", normalize("NFKC", text).lower())))


def says_nothing(cell: Scalar) -> bool:
    return cell.text.lower() in _NOTHING


def is_number(cell: Scalar) -> bool:
    return bool(re.fullmatch(r"[-+−]? ?[0-9][0-9., ']*", cell.text))


def is_prose(cell: Scalar) -> bool:
    return len(cell.text.split()) > _MOST_WORDS or len(cell.text) > _LONGEST or "\n" in cell.text


def is_comment(cell: Scalar) -> bool:
    return bool(re.match(r"#(?![0-9])", cell.text)) and not _SPREADSHEET_ERROR.fullmatch(cell.text)


def refuse_failed_formula(cell: Scalar) -> None:
    if _SPREADSHEET_ERROR.fullmatch(cell.text):
        raise error(f"the formula in this cell gives `{cell.text}`", cell.place, "mend it")


def digits_of(cell: Scalar) -> Scalar:
    """`3` for `3.0` or `3,00`."""
    text = cell.text.replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
        if cell.text.count(".") + cell.text.count(",") == 1:
            message = f"`{cell.text}` has a mark that may be for thousands or for decimals"
            raise error(message, cell.place, f"write it in plain digits, such as `{text}`")
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')):f}"
    if len(text) <= _LONGEST and (whole := _WHOLE.fullmatch(text)):
        return Scalar(cell.place, whole[1].strip("+") + whole[2])
    if text.startswith("="):
        hint = "save the sheet from a spreadsheet program, which writes each formula's value"
        raise error("this is a formula, with no value", cell.place, hint)
    hint = f"round it; {LEAVE_IT_OUT}" if is_number(cell) else ""
    raise error(f"{quoted(cell.text)} is not a whole number", cell.place, hint)


def attribute_of(cell: Scalar) -> Scalar:
    """As a YAML deck would have it."""
    if not cell.text[0].isalpha():
        return digits_of(cell)
    return Scalar(cell.place, word_of(cell.text))
