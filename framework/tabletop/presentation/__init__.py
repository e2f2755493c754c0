"""What every front end draws and says. Only the names here are public."""

from tabletop.presentation.listing import Listing, Setting, listings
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
    "Listing",
    "Offer",
    "Pause",
    "Player",
    "Presenter",
    "Readout",
    "Role",
    "Section",
    "Selection",
    "Setting",
    "Spot",
    "SuitFace",
    "TableCard",
    "Text",
    "listings",
]
