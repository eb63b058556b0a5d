"""The table's part of each seat's one search."""
