"""The mecha game and its chain of six defenses. Standard library only."""
