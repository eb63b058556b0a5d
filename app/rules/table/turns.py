"""A fight in which combatants take turns one by one. The turn is stored by id, never by position."""

from collections.abc import Mapping
from math import inf

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Forbidden, Refusal
from app.rules.core.values import Count, Id, Ids, Modifier, Value
from app.rules.core.words import plain
from app.rules.table.clock import Clock, begin_round
from app.rules.table.fight import Fight, finish, under_way
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.hooks import hooks
from app.rules.table.prompts import Prompt, ask, withdraw

INITIATIVE = "initiative"


class Start(Value):
    combatants: Ids
    initiative: Mapping[Id, Modifier] = {}
    players_roll: bool = False  # ask them for their own initiative


@action("fight.start", Who.GM)
def start(act: Act, params: Start) -> None:
    """Start a fight. Anyone whose initiative is not given gets it by the game's rules."""
    if act.find(Fight, Fight.kind):
        raise Refusal("A fight is already under way. End it first.")
    if not set(params.initiative) <= set(params.combatants):
        raise Refusal("Initiative was given for someone who is not in the fight.")
    fight = act.add(Fight())
    act.announce("A fight begins", moment="Fight")
    for combatant in dict.fromkeys(params.combatants):
        figure = act.get(Figure, combatant)
        if params.players_roll and figure.owner and combatant not in params.initiative:
            place(act, fight, figure, None)
            ask(act, figure, INITIATIVE, f"{figure.name} rolls initiative", roll_initiative)
        else:
            join(act, fight, figure, params.initiative.get(combatant))
    _begin_once_all_have_rolled(act, fight)


@action("initiative.roll", Who.PROMPTED)
def roll_initiative(act: Act, params: ForCharacter) -> None:
    """Take your place in the order."""
    fight, figure = _fighting(act, params.character)
    act.announce(f"{figure.name} rolls initiative")
    join(act, fight, figure)
    if fight.current is None:
        with act.as_part():
            _begin_once_all_have_rolled(act, fight)


@action("fight.reroll", Who.GM)
def reroll(act: Act, params: Nothing) -> None:
    """The party finds its initiative again. Foes keep theirs, and the turn stays where it is."""
    fight = under_way(act)
    act.announce("The party rolls initiative again")
    for figure in _combatants(act, fight.order):
        if figure.is_character and figure.id in fight.initiative:
            join(act, fight, figure)


class Next(Value):
    """Naming the turn that is to end makes it safe for two people to end it at once."""

    current: Id | None = None
    round: Count | None = None


@action("fight.next")
def next_turn(act: Act, params: Next) -> None:
    """End the turn. The GM can end anyone's, a player their own."""
    fight = under_way(act)
    waiting = (figure.id for figure in _combatants(act, fight.unseen) if figure.visible_to(act.actor))
    acting = next(waiting, fight.current)
    if params.current not in (None, acting) or params.round not in (None, fight.round):
        raise Refusal("That turn has already ended.")
    figure = act.find(Figure, acting)
    if not (act.actor.is_gm or (figure and figure.belongs_to(act.actor))):
        raise Forbidden("It is not your turn.")
    if figure and acting in fight.unseen:
        fight.unseen = tuple(combatant for combatant in fight.unseen if combatant != acting)
        act.announce(f"{figure.name} has acted", to=figure.audience)
        return
    if not any(not figure.out_of_play for figure in _combatants(act, fight.order)):
        raise Refusal("Nobody in this fight can take a turn. Add someone, or end it.")
    _pass_turn(act, fight)


@action("fight.previous", Who.GM)
def previous_turn(act: Act, params: Nothing) -> None:
    """Give the turn back to whoever had it before. Unlike an undo, it takes back nothing that has happened."""
    fight = under_way(act)
    if act.find(Figure, fight.current) is None:
        raise Refusal("Nobody has the turn, so it cannot go back.")
    able = [f for f in _combatants(act, fight.order) if f.id == fight.current or not (f.out_of_play or f.hidden)]
    at = next(at for at, figure in enumerate(able) if figure.id == fight.current)
    if at == 0:
        if fight.round == 1:
            raise Refusal("This is the first turn of the fight.")
        fight.round -= 1
        act.one(Clock).rounds -= 1
    fight.current, fight.unseen = able[at - 1].id, ()
    act.announce(f"Round {fight.round}: back to {able[at - 1].public_name}")


@action("fight.end", Who.GM)
def end(act: Act, params: Nothing) -> None:
    """End the fight."""
    finish(act)
    for prompt in _initiative_prompts(act):
        act.remove(prompt)
    act.announce("The fight is over")


class ForCombatant(Value):
    combatant: Id


class Add(ForCombatant):
    initiative: Modifier | None = None


@action("fight.add", Who.GM)
def add(act: Act, params: Add) -> None:
    """Bring someone into the fight. The turn stays where it is."""
    fight, figure = under_way(act), act.get(Figure, params.combatant)
    if figure.id in fight.order:
        raise Refusal(f"{figure.name} is already in the fight.")
    act.announce(f"{figure.name} joins the fight", to=figure.audience)
    join(act, fight, figure, params.initiative)


@action("fight.remove", Who.GM)
def remove(act: Act, params: ForCombatant) -> None:
    """Take someone out of the fight. If it was their turn, it passes on."""
    fight, figure = _fighting(act, params.combatant)
    act.announce(f"{figure.name} leaves the fight", to=figure.audience)
    leave(act, fight, figure)


class Move(ForCombatant):
    before: Id | None = None


@action("fight.move", Who.GM)
def move(act: Act, params: Move) -> None:
    """Put a combatant just before another in the order, or last."""
    fight, figure = _fighting(act, params.combatant)
    others = [combatant for combatant in fight.order if combatant != figure.id]
    if params.before is not None and params.before not in others:
        raise Refusal("Choose someone else in the fight to go before.")
    others.insert(others.index(params.before) if params.before else len(others), figure.id)
    fight.order = tuple(others)
    act.announce(f"{figure.name} moves in the order", to=GM_ONLY)


@action("fight.initiative", Who.GM)
def set_initiative(act: Act, params: Add) -> None:
    """Give a combatant a new initiative or, if none is given, have the rules find it again."""
    fight, figure = _fighting(act, params.combatant)
    act.announce(f"{figure.name} has a new initiative", to=figure.audience)
    join(act, fight, figure, params.initiative)


def join(act: Act, fight: Fight, figure: Figure, initiative: int | None = None) -> None:
    if initiative is None:
        initiative = hooks(act).initiative(act, figure)
    else:
        act.say(f"{figure.name}: initiative {plain(initiative)}", to=figure.audience)
    place(act, fight, figure, initiative)


def place(act: Act, fight: Fight, figure: Figure, initiative: int | None) -> None:
    """Put a combatant where their initiative says, or last if they have none."""
    others = [other for other in _combatants(act, fight.order) if other is not figure]
    at = len(others)
    if initiative is not None:
        fight.initiative = {**fight.initiative, figure.id: initiative}
        # Characters win ties against foes; otherwise whoever came first stays first.
        # Those who have yet to roll wait at the end.
        ranks = ((fight.initiative.get(other.id, -inf), other.is_character) for other in others)
        at = next((i for i, rank in enumerate(ranks) if rank < (initiative, figure.is_character)), at)
    fight.order = tuple(combatant.id for combatant in (*others[:at], figure, *others[at:]))


def leave(act: Act, fight: Fight, figure: Figure) -> None:
    withdraw(act, figure, INITIATIVE)
    if fight.current == figure.id:
        others = [other for other in _combatants(act, fight.order) if other is not figure]
        if any(not other.out_of_play for other in others):
            _pass_turn(act, fight, leaving=figure)
        else:
            fight.current = None
    fight.order = tuple(combatant for combatant in fight.order if combatant != figure.id)
    fight.unseen = tuple(combatant for combatant in fight.unseen if combatant != figure.id)
    fight.initiative = {key: score for key, score in fight.initiative.items() if key != figure.id}


def _fighting(act: Act, combatant: str) -> tuple[Fight, Figure]:
    fight, figure = under_way(act), act.get(Figure, combatant)
    if figure.id not in fight.order:
        raise Refusal(f"{figure.name} is not in the fight.")
    return fight, figure


def _combatants(act: Act, ids: tuple[str, ...]) -> list[Figure]:
    return [figure for combatant in ids if (figure := act.find(Figure, combatant))]


def _initiative_prompts(act: Act) -> list[Prompt]:
    return [prompt for prompt in act.all(Prompt) if prompt.topic == INITIATIVE]


def _begin_once_all_have_rolled(act: Act, fight: Fight) -> None:
    if not _initiative_prompts(act) and (first := _seek(act, fight, fight.order)):
        _begin_turn(act, fight, first)


def _pass_turn(act: Act, fight: Fight, leaving: Figure | None = None) -> None:
    if ended := act.find(Figure, fight.current):
        hooks(act).turn_ended(act, ended)
    later = fight.order[fight.order.index(ended.id) + 1 :] if ended else fight.order
    following = _seek(act, fight, later)
    if following is None:
        fight.round += 1
        begin_round(act)
        following = _seek(act, fight, tuple(c for c in fight.order if not (leaving and c == leaving.id)))
    fight.current = None
    if following:
        _begin_turn(act, fight, following)
    else:
        act.announce(f"Round {fight.round}")


def _seek(act: Act, fight: Fight, ids: tuple[str, ...]) -> Figure | None:
    """The first of these who can be seen to act. Hidden foes on the way are queued for the GM."""
    for figure in _combatants(act, ids):
        if figure.out_of_play:
            continue
        if not figure.hidden:
            return figure
        if figure.id not in fight.unseen:
            fight.unseen += (figure.id,)
    return None


def _begin_turn(act: Act, fight: Fight, figure: Figure) -> None:
    fight.current = figure.id
    act.announce(f"Round {fight.round}: {figure.name}’s turn")
    hooks(act).turn_began(act, figure)
