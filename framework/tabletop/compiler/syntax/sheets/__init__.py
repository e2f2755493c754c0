"""Decks that are kept in a spreadsheet.

A workbook is first written out as CSV, and a save holds that text. So only `workbook` needs the
extra `design`, and a save of such a game opens without it.
"""
