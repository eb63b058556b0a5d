"""A game session retold, as far as one seat saw it. It is a reading of the log, and is stored nowhere."""

from app.play.analysis.recap.opening import for_the_display, previously
from app.play.analysis.recap.recaps import Recap, choices, every_recap, recap

__all__ = ["Recap", "choices", "every_recap", "for_the_display", "previously", "recap"]
