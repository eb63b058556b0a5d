"""Torches and lanterns: lighting them, putting them out, and how they burn down."""

from collections import Counter

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.words import listed, plural
from app.rules.table.figures import Figure
from app.rules.table.inventory import Flame, Thing
from app.rules.table.things.carrying import ForItem, carried
from app.rules.table.things.portions import portions_in, put_back, supplies_of, take_from
from app.rules.table.time.clock import duration
from app.rules.table.time.conditions.marks import require_able_to_handle_things

MOST_BURNT_AT_ONCE = 50  # things, for one flame in one entry


def lights_of(figure: Figure) -> list[Thing]:
    return supplies_of(figure, "light", "lamp")


def carried_lights(table: Table) -> list[tuple[Figure, Thing]]:
    """The party's, each with its bearer."""
    return [carried for its_own in table.of_each(_lights_in_the_party, Figure) for carried in its_own]


def _lights_in_the_party(figure: Figure) -> list[tuple[Figure, Thing]]:
    return [(figure, light) for light in lights_of(figure)] if figure.with_party and figure.is_present else []


def can_be_lit(bearer: Figure, light: Thing) -> bool:
    """Now or, if it is burning, once more."""
    return _what_it_burns(bearer, light) is not None


def _is_endless(light: Thing) -> bool:
    return light.supply == "light" and light.uses is None and light.burns_for is None


def _what_it_burns(bearer: Figure, light: Thing) -> Thing | None:
    """Its own uses or, for a lamp that has none, some fuel from the same pack."""
    sources = [light] if light.supply == "light" or light.uses else supplies_of(bearer, "fuel")
    return next((source for source in sources if portions_in(source)), None)


def _kindle(act: Act, bearer: Figure, light: Thing, source: Thing, uses: int = 1) -> tuple[Thing, int]:
    """Returns the one that now burns, and how many of the uses the source had for it."""
    if _is_endless(light):
        lit = light.model_copy(update={"flame": Flame()})
        bearer.rewrite(act, light, lit)
        return lit, 0
    taken = take_from(act, source, uses)
    flame = Flame(minutes=light.burns_for and light.burns_for * taken.uses)
    if source is light:
        lit = taken.opened.model_copy(update={"flame": flame})
        put_back(act, bearer, light, lit, taken.others)
    else:
        lit = light.model_copy(update={"flame": flame})
        bearer.rewrite(act, light, lit)
        put_back(act, bearer, source, taken.opened, taken.others)
    return lit, taken.uses


def _set_flame(act: Act, bearer: Figure, light: Thing, flame: Flame | None) -> None:
    put_back(act, bearer, light, light.model_copy(update={"flame": flame}))


@action("item.light")
def light_up(act: Act, params: ForItem) -> None:
    """Light a torch with one of its uses, or a lamp with a use of fuel from the same sheet."""
    bearer = act.own(Figure, params.character)
    light = carried(bearer, params.item)
    require_able_to_handle_things(act, bearer)
    if light not in lights_of(bearer):
        raise Refusal(f"{light.name} gives no light.")
    if light.flame:
        raise Refusal(f"{light.name} is lit already.")
    if not bearer.can_act:
        raise Refusal(f"{bearer.name} is in no state to light anything.")
    source = _what_it_burns(bearer, light)
    if source is None:
        raise Refusal(f"{light.name} {'is burnt out' if light.supply == 'light' else 'needs fuel on the same sheet'}.")
    act.announce(f"{bearer.name} lights {light.name}", to=bearer.audience)
    _kindle(act, bearer, light, source)
    if source.uses:
        act.say(f"{source.name}: {plural(source.uses - 1, 'use')} left", to=bearer.sheet_readers)
    if light.burns_for:
        act.say(f"It will burn for {duration(light.burns_for)}", to=bearer.audience)


@action("item.put_out")
def put_out(act: Act, params: ForItem) -> None:
    """Put a light out. Lighting it again takes another use."""
    bearer = act.own(Figure, params.character)
    light = carried(bearer, params.item)
    if not light.flame:
        raise Refusal(f"{light.name} is not lit.")
    act.announce(f"{bearer.name} puts out {light.name}", to=bearer.audience)
    _set_flame(act, bearer, light, None)


def _burning_now(act: Act) -> list[tuple[Figure, Thing]]:
    """Only the sheets of those who had a light as the action began are fetched."""
    ids = dict.fromkeys(bearer.id for bearer, light in carried_lights(act.before) if light.flame)
    bearers = filter(None, (act.find(Figure, each) for each in ids))
    return [(bearer, light) for bearer in bearers for light in lights_of(bearer) if light.flame]


def burn_down(act: Act, minutes: int) -> None:
    """After any action that has moved the clock by so much."""
    for bearer, light in _burning_now(act):
        if not (light.flame and light.flame.minutes):
            continue
        if light.flame.minutes > minutes:
            _set_flame(act, bearer, light, Flame(minutes=light.flame.minutes - minutes))
        else:
            act.say(f"{bearer.name}’s {light.name} goes out", to=bearer.audience, about=bearer)
            _set_flame(act, bearer, light, None)


def put_out_for_the_night(act: Act) -> None:
    """Or a torch that burns until it is put out would last the whole campaign. One with minutes has run down."""
    for bearer, light in _burning_now(act):
        if light.flame == Flame() and not _is_endless(light):
            act.say(f"{bearer.name} puts out {light.name}", to=bearer.audience, about=bearer)
            _set_flame(act, bearer, light, None)


def keep_burning(act: Act, minutes: int) -> None:
    """Feed each flame enough to outlast these minutes, which `burn_down` then takes off. An untimed one takes a use."""
    for bearer, light in _burning_now(act):
        left = light.flame.minutes if light.flame else None
        if _is_endless(light) or (left is not None and left > minutes):
            continue
        _set_flame(act, bearer, light, None)
        _relight(act, bearer, light, minutes, lit_for=minutes if left is None else left)


def _relight(act: Act, bearer: Figure, first: Thing, minutes: int, lit_for: int) -> None:
    burnt = Counter[str]()
    for _ in range(MOST_BURNT_AT_ONCE):
        following = _next_light(bearer, first)
        if following is None:
            _tell(act, bearer, burnt, "has no light left")
            return
        light, source = following
        wanted = (minutes - lit_for) // light.burns_for + 1 if light.burns_for else 1
        lit, uses = _kindle(act, bearer, light, source, wanted)
        burnt[source.name] += uses
        lit_for += uses * (light.burns_for or 0)
        if not light.burns_for or lit_for > minutes:
            _set_flame(act, bearer, lit, Flame(minutes=lit_for if light.burns_for else None))
            _tell(act, bearer, burnt, f"keeps {lit.name} lit")
            return
        _set_flame(act, bearer, lit, None)
    raise Refusal(f"{bearer.name} would burn more than {MOST_BURNT_AT_ONCE} things. Put the light out first.")


def _next_light(bearer: Figure, first: Thing) -> tuple[Thing, Thing] | None:
    """With what it burns. The same one again, for as long as it can be lit."""
    for light in sorted(lights_of(bearer), key=lambda each: each.id != first.id):
        if not light.flame and (source := _what_it_burns(bearer, light)):
            return light, source
    return None


def _tell(act: Act, bearer: Figure, burnt: Counter[str], news: str) -> None:
    spent = listed(f"{plural(uses, 'use')} of {name}" for name, uses in burnt.items() if uses)
    act.say(f"{bearer.name} {f'burns {spent}, and ' if spent else ''}{news}", to=bearer.audience, about=bearer)
