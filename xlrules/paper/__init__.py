"""Encounter sheets. One layout is printed as PDF and as .xlsx."""
