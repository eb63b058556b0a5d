"""Where the party went, as the rest of a sentence. Rooms that have only a number are told together."""

from collections.abc import Collection, Sequence

from app.play.analysis.recap.counting import counted_areas
from app.play.analysis.recap.happenings import Happening, Mention
from app.play.analysis.recap.phrases import Predicate, Verb, listing

_COMES = Verb("comes", "come")
_GOES = Verb("goes", "go")
_RETURNS = Verb("returns", "return")
_MOVES = Verb("moves", "move")
_EXPLORES = Verb("explores", "explore")


def route(steps: Sequence[Happening], been_to: Collection[Mention], walks: int) -> Predicate:
    """`been_to` are the places that the story has named so far, in that many `walks`."""
    named = [step.about[0] for step in steps if not step.area]
    areas = list(dict.fromkeys(step.area for step in steps if step.area and step.about[0] not in been_to))
    last = steps[-1]
    if not last.area:
        passed: list[str | Mention] = [*named, *([counted_areas(areas)] if areas else [])]
        return _arrival(last.about[0], passed, been_to)
    if not areas:
        return _arrival(last.about[0], named, been_to)
    verb = (_MOVES, " on to ") if walks % 2 and not named else (_EXPLORES, " ")  # not the same one twice running
    exploring = (*verb, counted_areas(areas))
    return (*_arrival(named[-1], named, been_to), " and ", *exploring) if named else exploring


def _arrival(reached: Mention, passed: Sequence[str | Mention], been_to: Collection[Mention]) -> Predicate:
    others = [place for place in dict.fromkeys(passed) if place != reached]
    by_way_of = (" by way of ", *listing(others)) if others else ()
    if reached in been_to:
        return (_RETURNS, " to ", reached, *by_way_of)
    return (*((_GOES, " on") if been_to else (_COMES,)), " to ", reached, *by_way_of)
