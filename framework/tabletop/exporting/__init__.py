"""Writes a static site, in which Pyodide runs this same engine and bot."""
