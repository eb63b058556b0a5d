"""The cheapest ways to raise an attribute: the fewest Burns and, among those, the lightest penalties."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate, islice

from app.rules.burn.sheet import Card
from app.rules.burn.terms import AttributeName

MOST_SHOWN = 3
# Twelve cards make at most 924 sets of one size, so up to there the search is complete. In a larger hand the
# sets are still the smallest possible, but one with lighter penalties may be missed.
MOST_WEIGHED = 1_000

Cards = tuple[Card, ...]


def fewest_burns(modifiers: Iterable[int], needed: int) -> int | None:
    """How many cards must be Burned to add at least `needed`, or None if they cannot."""
    running = accumulate(sorted(modifiers, reverse=True), initial=0)
    return next((size for size, gain in enumerate(running) if gain >= needed), None)


def cheapest_burns(hand: Sequence[Card], attribute: AttributeName, needed: int) -> list[Cards]:
    """Sets of cards that add at least `needed`, which is above 0, best first. Empty if the hand cannot."""
    helpful = sorted((card for card in hand if card.burn[attribute] > 0), key=lambda card: -card.burn[attribute])
    running = list(accumulate((card.burn[attribute] for card in helpful), initial=0))
    fewest = fewest_burns((card.burn[attribute] for card in helpful), needed)
    if fewest is None:
        return []

    def sets(start: int, size: int, short: int) -> Iterator[Cards]:
        if size == 0:
            yield ()
            return
        for at in range(start, len(helpful) - size + 1):
            if running[at + size] - running[at] < short:
                return  # the strongest cards left fall short, so no branch is ever a dead end
            for rest in sets(at + 1, size - 1, short - helpful[at].burn[attribute]):
                yield (helpful[at], *rest)

    penalty = {card.id: -sum(by for by in card.burn.values() if by < 0) for card in helpful}

    def price(cards: Cards) -> tuple[int, int]:
        # On equal penalties, save the stronger cards for later.
        return sum(penalty[card.id] for card in cards), sum(card.burn[attribute] for card in cards)

    return nsmallest(MOST_SHOWN, islice(sets(0, fewest, needed), MOST_WEIGHED), key=price)
