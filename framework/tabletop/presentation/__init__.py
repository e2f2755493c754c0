"""What every front end draws and says. Only the names here are public."""

from tabletop.presentation.model import (
    Amounts,
    Area,
    Branch,
    Choice,
    Face,
    Flight,
    Frame,
    Hint,
    Line,
    Offer,
    Pause,
    Readout,
    Role,
    Section,
    Selection,
    Spot,
    SuitFace,
    TableCard,
)
from tabletop.presentation.presenter import EMOTES, Presenter
from tabletop.presentation.text import Player, Text

__all__ = [
    "EMOTES",
    "Amounts",
    "Area",
    "Branch",
    "Choice",
    "Face",
    "Flight",
    "Frame",
    "Hint",
    "Line",
    "Offer",
    "Pause",
    "Player",
    "Presenter",
    "Readout",
    "Role",
    "Section",
    "Selection",
    "Spot",
    "SuitFace",
    "TableCard",
    "Text",
]
