"""Which happenings are worth telling, and which of them are told together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.rules.core.matching import folded
from app.rules.core.words import without_number


@dataclass
class Beat:
    """Happenings of one kind that came one after another, and are told together."""

    kind: Kind
    secret: bool
    happenings: list[Happening]
    defeats: list[Happening] = field(default_factory=list)  # in a fight
    been_to: frozenset[Mention] = frozenset()  # the places that were entered before it
    walks: int = 0  # how many beats told of those
    is_again: bool = False  # a fight with foes who were fought before
    is_won_later: bool = False  # a fight whose outcome has a beat of its own

    @property
    def about(self) -> list[Mention]:
        """Of a fight, also those who joined it later and were defeated."""
        named = [mention for happening in self.happenings for mention in happening.about]
        return named + [foe for foe in self.defeated if foe not in named]

    @property
    def defeated(self) -> list[Mention]:
        return [foe for defeat in self.defeats for foe in defeat.about]

    @property
    def is_won(self) -> bool:
        return Counter(self.defeated) == Counter(self.about)

    @property
    def witnesses(self) -> tuple[str, ...]:
        return self.happenings[0].witnesses

    @property
    def amount(self) -> int:
        return sum(happening.amount for happening in self.happenings)

    @property
    def entries(self) -> list[str]:
        return [happening.entry.first_version for happening in (*self.happenings, *self.defeats)]


def beats_of(story: Sequence[Happening]) -> Iterator[Beat]:
    return _in_hindsight(_grouped(_without_the_obvious(story)))


def _without_the_obvious(story: Sequence[Happening]) -> Iterator[Happening]:
    """A party that fights someone has met them, and one that walks on a map has been shown it.

    Of a wound and the death that comes next, the death is enough.
    """
    for nth, happening in enumerate(story):
        earlier = [each for each in story[:nth] if not each.secret]
        following = [each for each in story[nth + 1 :] if not each.secret][:1]
        if happening.kind == "met":
            foes = (foe for each in earlier + following if each.kind in ("fought", "defeated") for foe in each.about)
            is_obvious = folded(happening.about[0].name) in map(_kind_of_foe, foes)
        elif happening.kind == "entered":  # in secret, and again as the map is shown
            pin = happening.entry.result.get("pin")
            again = (each.entry.result.get("pin") for each in story[nth + 1 : nth + 3] if not each.secret)
            is_obvious = happening.secret and pin is not None and pin in again
        elif happening.kind in ("struck_down", "broken", "downed"):
            is_obvious = any(each.kind == "line" and each.victims == happening.victims != () for each in following)
        else:
            is_obvious = happening.is_a_map and any(each.kind == "entered" for each in following)
        if not is_obvious:
            yield happening


def _kind_of_foe(foe: Mention) -> str:
    return folded(without_number(foe.name))


def _in_hindsight(beats: Sequence[Beat]) -> Iterator[Beat]:
    """Only what everyone knows is looked back on, so that no sentence depends on a secret."""
    been_to: frozenset[Mention] = frozenset()
    walks = 0
    fought: set[Mention] = set()
    for beat in beats:
        beat.been_to, beat.walks = been_to, walks
        beat.is_again = beat.kind == "fought" and fought.issuperset(beat.about)
        if beat.kind == "entered" and not beat.secret:
            been_to = been_to.union(beat.about)
            walks += 1
        if beat.kind == "fought" and not beat.secret:
            fought = fought.union(beat.about).difference(beat.defeated)
        yield beat


def _grouped(happenings: Iterable[Happening]) -> list[Beat]:
    beats: list[Beat] = []
    fight = None
    for happening in happenings:
        last = beats[-1] if beats else None
        if happening.kind == "defeated" and happening.entry.in_fight and fight and fight.secret == happening.secret:
            fight.defeats.append(happening)
            if fight.is_won and not fight.is_won_later and _has_cost_someone(fight, beats):
                fight.is_won_later = True
                beats.append(Beat("won", fight.secret, [happening]))
        elif last and last is fight and _begins_anew(fight, happening):
            continue
        elif last and _are_told_together(last.happenings[0], happening):
            last.happenings.append(happening)
        else:
            beats.append(Beat(happening.kind, happening.secret, [happening]))
        if happening.kind == "fought":
            fight = beats[-1]
    return beats


def _has_cost_someone(fight: Beat, beats: Sequence[Beat]) -> bool:
    """A victory must not be told before the wounds that came first."""
    since = takewhile(lambda beat: beat is not fight, reversed(beats))
    return any(not beat.secret and (beat.kind == "lost" or beat.happenings[0].victims) for beat in since)


def _begins_anew(fight: Beat, happening: Happening) -> bool:
    """As when the GM ends a fight too soon."""
    is_alike = (happening.kind, happening.secret) == (fight.kind, fight.secret)
    return is_alike and set(happening.about) == set(fight.about).difference(fight.defeated)


def _are_told_together(first: Happening, second: Happening) -> bool:
    are_alike = (first.kind, first.secret, first.giver) == (second.kind, second.secret, second.giver)
    # A line stands alone, unless it would only say the last one again.
    stands_alone = first.kind == "fought" or (first.kind == "line" and first.about != second.about)
    return are_alike and first.witnesses == second.witnesses and not stands_alone
