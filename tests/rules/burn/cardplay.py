"""Shorthand for dealing cards and meeting Challenges."""


def deal(gm, character, name="Sprint", text="", **burn):
    card = {"name": name, "burn": burn, "text": text, "skill": bool(text)}
    return gm.do("card.deal", character=character, card=card).created[0]


def marks(**cards_by_mode):
    return [{"card": card, "mode": mode} for mode, cards in cards_by_mode.items() for card in cards]


def challenge(gm, character, attribute="agility", target=4, **terms):
    return gm.do("challenge.set", character=character, attribute=attribute, target=target, **terms).created[0]


def preview(person, name, **params):
    seat = person.seat
    return seat.campaign.game.preview(name)(seat.campaign.table, seat.viewer, params)


def hand(person, character):
    return [card.id for card in person.sees(character).hand]


def design(person, name):
    return next(card.id for card in person.view.library.cards if card.name == name)


def everything_sent_to(person):
    return person.view.model_dump_json() + "".join(entry.model_dump_json() for entry in person.log())
