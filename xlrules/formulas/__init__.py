"""Spreadsheet formulas: written once, then turned into a cell's text and its cached value."""
