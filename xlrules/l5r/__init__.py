"""Legend of the Five Rings, 3rd edition, with the Defense house rules. Standard library only."""
