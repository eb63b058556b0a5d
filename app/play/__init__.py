"""The one write path, undo and amend, seats, and live updates."""
