"""The moments at which the shared rules hand over to a game. Each does nothing unless the game says so."""

from app.rules.core.act import Act
from app.rules.table.figures import Figure
from app.rules.table.steps.usage import Usable


class Hooks:
    has_initiative = True  # without it, no player is asked to roll any

    def after_action(self, act: Act) -> None:
        """An action is done, and the prompts that it left without a cause have been withdrawn."""

    def thing_used(self, act: Act, user: Figure, thing: Usable) -> None:
        """A Power or an item is about to do its steps. Refuse, or spend whatever else that takes."""

    def side_changed(self, act: Act, figure: Figure) -> None:
        """A foe has become an ally, a bystander or a foe again."""

    def fight_ended(self, act: Act) -> None:
        """The fight is over."""

    def time_passed(self, act: Act) -> None:
        """The clock has moved, or a turn has begun."""

    def tidy_up(self, act: Act) -> None:
        """After any action, but before prompts whose cause has gone are withdrawn."""

    def scene_ended(self, act: Act) -> None:
        """One scene is over and the next begins."""

    def initiative(self, act: Act, figure: Figure) -> int | None:
        """A combatant's place in the order, highest first. With None the GM arranges it."""
        return None

    def turn_began(self, act: Act, figure: Figure) -> None:
        """It is this combatant's turn."""

    def turn_ended(self, act: Act, figure: Figure) -> None:
        """This combatant's turn is over."""


def hooks(act: Act) -> Hooks:
    assert isinstance(act.game, Hooks)
    return act.game
