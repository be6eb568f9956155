"""The xlrules command."""
