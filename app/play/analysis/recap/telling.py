"""Happenings as paragraphs to read aloud.

They are in the present tense, as the log is, so that a starred line or a game's own moment fits in as it was written.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pydantic import computed_field

from app.play.analysis.recap.counting import counted_foes, counted_things, in_words
from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.play.analysis.recap.phrases import Predicate, Verb, Words, joined, listing
from app.play.analysis.recap.routes import route
from app.play.campaign import Seat
from app.rules.core.matching import folded
from app.rules.core.values import Value
from app.rules.core.words import capital, listed, without_number
from app.rules.table.journal.views import Journal, journal_of
from app.rules.table.labels import Labels, labels_of
from app.rules.table.time.clock import HOUR

MOST_DEEDS = 3  # of the party, in one sentence
SHORTEST_PARAGRAPH = 3  # beats, after which a new place or day begins another
LONGEST_PARAGRAPH = 8


class Sentence(Value):
    parts: Words
    entries: tuple[str, ...]  # those that it tells of
    secret: bool  # not every player's recap has it

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return _as_text(self.parts)


def _as_text(words: Iterable[str | Mention]) -> str:
    return "".join(part if isinstance(part, str) else part.name for part in words)


Paragraph = tuple[Sentence, ...]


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

    @property
    def about(self) -> list[Mention]:
        """Of a fight, also those who joined it later and were defeated."""
        named = [mention for happening in self.happenings for mention in happening.about]
        return named + [foe for defeat in self.defeats for foe in defeat.about if foe not in named]

    @property
    def witnesses(self) -> tuple[str, ...]:
        return self.happenings[0].witnesses

    @property
    def is_a_deed(self) -> bool:
        """Of the party. All else is news."""
        return self.kind == "entered" or self.kind in _VERBS

    @property
    def amount(self) -> int:
        return sum(happening.amount for happening in self.happenings)

    @property
    def entries(self) -> list[str]:
        return [happening.entry.first_version for happening in (*self.happenings, *self.defeats)]


_VERBS: dict[Kind, Verb] = {
    "met": Verb("meets", "meet"),
    "heard_of": Verb("learns of", "learn of"),
    "heard_more": Verb("learns more of", "learn more of"),
    "shown": Verb("is shown", "are shown"),
    "found": Verb("finds", "find"),
    "fought": Verb("fights", "fight"),
    "defeated": Verb("defeats", "defeat"),
    "marched": Verb("presses", "press"),
    "rested": Verb("rests", "rest"),
    "halted": Verb("rests", "rest"),
    "lead_opened": Verb("gets", "get"),
    "lead_closed": Verb("settles", "settle"),
}
_WOUNDS: dict[Kind, Verb] = {
    "scarred": Verb("is left with a scar", "are left with a scar"),
    "struck_down": Verb("is gravely wounded", "are gravely wounded"),
    "broken": Verb("is Broken", "are Broken"),
    "downed": Verb("goes down", "go down"),
}


@dataclass(frozen=True)
class Deed:
    """Something that the party does."""

    beat: Beat
    words: Predicate

    @property
    def stands_alone(self) -> bool:
        """It has an “and”, a comma or a colon of its own, and would be hard to follow among others."""
        return " and " in self.words or self.beat.kind in ("fought", "lead_opened")

    def agreeing(self, *, with_they: bool) -> Words:
        return tuple((it.plural if with_they else it.singular) if isinstance(it, Verb) else it for it in self.words)


def paragraphs(seat: Seat, happenings: Iterable[Happening]) -> tuple[Paragraph, ...]:
    groups: list[list[Beat]] = []
    for beat in _in_hindsight(_beats(_without_the_obvious(list(happenings)))):
        if not groups or _begins_a_paragraph(beat, groups[-1]):
            groups.append([])
        groups[-1].append(beat)
    labels = labels_of(seat.campaign.table)
    journal = journal_of(seat.campaign.table, seat.viewer)
    return tuple(tuple(_linked(sentence, journal) for sentence in _sentences(beats, labels)) for beats in groups)


def _begins_a_paragraph(beat: Beat, earlier: Sequence[Beat]) -> bool:
    moves_on = beat.kind in ("entered", "days", "marched") and earlier[-1].kind not in ("days", "marched")
    return len(earlier) >= (SHORTEST_PARAGRAPH if moves_on else LONGEST_PARAGRAPH)


def _linked(sentence: Sentence, journal: Journal) -> Sentence:
    """A foe, a speaker or someone who is spoken of may have a card."""
    parts: list[str | Mention] = []
    for part in sentence.parts:
        parts += _with_mentions(part, journal) if isinstance(part, str) else [part]
    return sentence.model_copy(update={"parts": tuple(filter(None, parts))})


def _with_mentions(text: str, journal: Journal) -> Iterator[str | Mention]:
    done = 0
    for name in journal.names.found_in(text):
        yield text[done : name.start]
        yield Mention(name=text[name.start : name.end], id=name.card, kind=journal.contents[name.card].kind)
        done = name.end
    yield text[done:]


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
            fought = fought.union(beat.about).difference(foe for defeat in beat.defeats for foe in defeat.about)
        yield beat


def _beats(happenings: Iterable[Happening]) -> list[Beat]:
    beats: list[Beat] = []
    fight = None
    for happening in happenings:
        last = beats[-1] if beats else None
        if happening.kind == "defeated" and happening.entry.in_fight and fight and fight.secret == happening.secret:
            fight.defeats.append(happening)
        elif last and last is fight and _begins_anew(fight, happening):
            continue
        elif last and _are_told_together(last.happenings[0], happening):
            last.happenings.append(happening)
        else:
            beats.append(Beat(happening.kind, happening.secret, [happening]))
        if happening.kind == "fought":
            fight = beats[-1]
    return beats


def _begins_anew(fight: Beat, happening: Happening) -> bool:
    """As when the GM ends a fight too soon."""
    is_alike = (happening.kind, happening.secret) == (fight.kind, fight.secret)
    defeated = {foe for defeat in fight.defeats for foe in defeat.about}
    return is_alike and set(happening.about) == set(fight.about) - defeated


def _are_told_together(first: Happening, second: Happening) -> bool:
    are_alike = (first.kind, first.secret, first.giver) == (second.kind, second.secret, second.giver)
    # A line stands alone, unless it would only say the last one again.
    stands_alone = first.kind == "fought" or (first.kind == "line" and first.about != second.about)
    return are_alike and first.witnesses == second.witnesses and not stands_alone


def _sentences(beats: Sequence[Beat], labels: Labels) -> Iterator[Sentence]:
    """A secret has sentences of its own, so that the rest can be read aloud without it."""
    has_gathered = False
    for (are_deeds, *_), its_beats in groupby(beats, lambda beat: (beat.is_a_deed, beat.secret, beat.witnesses)):
        run = list(its_beats)
        if are_deeds:
            yield from _of_the_party((Deed(beat, _predicate(beat, labels)) for beat in run), is_named=has_gathered)
        else:
            yield from (_sentence(_news(beat), [beat]) for beat in run)
        has_gathered = run[-1].kind == "joined" and len(run[-1].about) > 1


def _of_the_party(deeds: Iterable[Deed], *, is_named: bool) -> Iterator[Sentence]:
    """“The party comes to the mill and meets Jory. They find a key and 30 coins.”

    If it `is_named` in the sentence before, they are “they” from the start.
    """
    groups: list[list[Deed]] = []
    for deed in deeds:
        if groups and _goes_with(groups[-1], deed):
            groups[-1].append(deed)
        else:
            groups.append([deed])
    for nth, group in enumerate(groups, start=int(is_named)):
        subject, is_plural = _subject(group[0].beat.witnesses, nth)
        clauses = [deed.agreeing(with_they=is_plural) for deed in group]
        yield _sentence((subject, " ", *joined(clauses)), [deed.beat for deed in group])


def _subject(witnesses: Sequence[str], nth: int) -> tuple[str, bool]:
    """And whether it is plural."""
    if witnesses:
        return listed(witnesses), len(witnesses) > 1
    if nth == 0:
        return "The party", False
    return "They" if nth % 2 else "Then they", True


def _goes_with(earlier: Sequence[Deed], deed: Deed) -> bool:
    has_room = len(earlier) < MOST_DEEDS and not earlier[-1].stands_alone
    return has_room and not deed.stands_alone and deed.beat.kind != "entered"


def _predicate(beat: Beat, labels: Labels) -> Predicate:
    if beat.kind == "entered":
        return route(beat.happenings, beat.been_to, beat.walks)
    return (_VERBS[beat.kind], *_rest_of_deed(beat, labels))


def _rest_of_deed(beat: Beat, labels: Labels) -> Predicate:
    about = beat.about
    match beat.kind:
        case "marched":
            return (f" on for {_hours(beat.amount)}",)
        case "halted":
            return (f" for {_hours(beat.amount)}",)
        case "rested":
            return (" for the night" if beat.amount == 1 else f" for {in_words(beat.amount)} nights",)
        case "found":
            money = [labels.amount(beat.amount)] if beat.amount else []
            return (" ", *listing([*counted_things(thing.name for thing in about), *money]))
        case "lead_opened":
            giver = beat.happenings[0].giver
            leads = " a lead" if len(about) == 1 else f" {in_words(len(about))} leads"
            return (leads, *((" from ", giver) if giver else ()), ": ", *listing(about))
        case "defeated":
            return (" ", *_foes(about))
        case "fought":
            return (" ", *_foes(about), " again" if beat.is_again else "", *_outcome(beat))
    return (" ", *listing(about))


def _hours(minutes: int) -> str:
    hours = round(minutes / HOUR)
    return {0: "a while", 1: "an hour"}.get(hours, f"{in_words(hours)} hours")


def _outcome(fight: Beat) -> Predicate:
    defeated = [foe for defeat in fight.defeats for foe in defeat.about]
    if Counter(defeated) == Counter(fight.about):
        is_a_list = len(counted_foes(foe.name for foe in fight.about)) > 1
        return (", and " if is_a_list else " and ", Verb("wins", "win"))
    are_all_alike = len(counted_foes(foe.name for foe in (*fight.about, *defeated))) == 1
    whom = (f"{in_words(len(defeated))} of them",) if are_all_alike and set(defeated) < set(fight.about) else None
    return (", and ", _VERBS["defeated"], " ", *(whom or _foes(defeated))) if defeated else ()


def _foes(foes: Sequence[Mention]) -> Words:
    return listing(counted_foes(foe.name for foe in foes))


def _newcomers(beat: Beat) -> Words:
    """A character's name is a name, even if it is Robin Fox."""
    characters = {it.id for each in beat.happenings for it in each.entry.changes if it.kind == "character"}
    allies = counted_foes(each.name for each in beat.about if each.id not in characters)
    return listing([*(each.name for each in beat.about if each.id in characters), *allies])


def _news(beat: Beat) -> Words:
    about = beat.about
    is_one = len(about) == 1
    match beat.kind:
        case "joined":
            return (*_newcomers(beat), " joins the party" if is_one else " join the party")
        case "left":
            return (*listing([each.name for each in about]), " leaves the party" if is_one else " leave the party")
        case "lost":
            return (*_foes(about), " falls" if is_one else " fall")
        case kind if kind in _WOUNDS:
            victims = list(dict.fromkeys(each.name for each in about))
            wound = _WOUNDS[kind]
            return (*listing(victims), " ", wound.singular if len(victims) == 1 else wound.plural)
        case "days":
            return ("A new day comes",) if beat.amount == 1 else (f"{in_words(beat.amount)} days pass",)
    return (about[0].name,)


def _sentence(words: Words, beats: Sequence[Beat]) -> Sentence:
    first, *rest = words
    parts = [capital(first) if isinstance(first, str) else first, *rest]
    if not _as_text(parts).rstrip("”").endswith((".", "!", "?", "…")):
        parts.append(".")
    entries = dict.fromkeys(entry for beat in beats for entry in beat.entries)
    return Sentence(parts=_run_together(parts), entries=tuple(entries), secret=beats[0].secret)


def _run_together(parts: Iterable[str | Mention]) -> Words:
    words: list[str | Mention] = []
    for part in parts:
        if words and isinstance(part, str) and isinstance(words[-1], str):
            words[-1] += part
        else:
            words.append(part)
    return tuple(words)
