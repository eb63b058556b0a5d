"""Last Wick, the example in docs/adding-a-game.md. It is not in the registry, so only the tests play it."""

from app.rules.core.act import Act
from app.rules.table.figures import Figure
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.wick import dares, editing, foes, views
from app.rules.wick.sheet import Character, Foe


class LastWick(Game):
    key = "wick"
    name = "Last Wick"
    blurb = "Dare the dark with a d6. Every failure burns your candle down."

    documents = (*SHARED_DOCUMENTS, Character, Foe, foes.WickCreature)
    modules = (*SHARED_MODULES, editing, foes, dares)

    dialect = foes.DIALECT
    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)

    def initiative(self, act: Act, figure: Figure) -> int:
        return figure.knack if isinstance(figure, Character) else 1
