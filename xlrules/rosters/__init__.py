"""Files to located cells, cells to checked rows, and back."""
