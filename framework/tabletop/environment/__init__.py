"""How this copy of Tabletop was installed, and so how anything more can be."""
