"""What both games need and neither owns. Standard library only."""
