"""A table in the middle of a fight, where Ann has one of everything."""

from contextlib import suppress
from functools import cached_property

from app.exchange import portraits
from app.play.campaigns import NewCampaign, NewPlayer
from app.play.campaigns.seating import Seating
from app.rules.core.errors import Refusal
from tests.books.reading import ask
from tests.evenings import FOES, picture
from tests.exchange.printed.books import GULL_POINT
from tests.originals import add_book
from tests.support import Party, Person

_ASK_FOR_A_ROLL = {
    "luck": lambda gm, hero: gm.do("test.ask", characters=[hero], ability="tgh"),
    "stress": lambda gm, hero: gm.do("save.ask", characters=[hero], ability="dex"),
    "burn": lambda gm, hero: gm.do("challenge.set", character=hero, attribute="might", target=3),
}


class World(Party):
    def __init__(self, campaigns, client, dice, rules, preset, text="Plain"):
        """`text` goes into every name, and into whatever else is typed."""
        super().__init__(campaigns, dice, rules, preset=preset)
        gm, ann = self.gm, self.ann
        self.campaigns, self.rules, self.text = campaigns, rules, text
        self.id = self.campaign.id
        self.client = client

        self.hero, self.friend = (each.do("character.random", name=f"{text}!").created[0] for each in (ann, self.bob))
        self.foe = gm.foe(f"{text}?", **FOES[rules])
        portraits.upload(campaigns, ann.seat, self.hero, picture())
        acts_first = {"d20": [1, 1]} if rules == "stress" else {}
        gm.do("fight.start", combatants=[self.hero, self.friend, self.foe], **acts_first)
        self.ids = {
            "condition": ann.do("condition.add", targets=[self.hero], name=text).created[0],
            "roll": ann.do("roll.save", character=self.hero, name=text, expression="d6").created[0],
            "page": ann.do("page.add", title=text, text=text).created[0],
            "prompt": _ASK_FOR_A_ROLL[rules](gm, self.hero).created[0],
            "entry": ann.do("say", text=text, character=self.hero).id,
            "picture": ann.sees(self.hero).portrait,
            **dict.fromkeys(("character", "characters", "by", "target", "targets", "patient"), self.hero),
            **dict.fromkeys(("foe", "attacker", "combatant", "combatants"), self.foe),
            "to": self.friend,
        }

        removed = self.newcomer()
        Seating(campaigns, gm.seat).remove_seat(removed.seat.viewer.seat)
        self.tokens = {
            "the GM": gm.token,
            "Ann": ann.token,
            "Bob": self.bob.token,
            "another campaign's GM": campaigns.create(NewCampaign(name="Elsewhere", rules=rules)).token,
            "a removed player": removed.token,
            "someone with the display's code": self.campaign.display,
            "a stranger": "",
        }

    @property
    def campaign(self):
        return self.gm.seat.campaign

    @cached_property
    def printed(self):
        """The first page of a book that has its PDF."""
        add_book(self.gm, self.text, GULL_POINT.read_bytes())
        book = next(each for each in self.campaign.table if each.kind == "book" and each.original)
        page = next(each for each in self.gm.view.prep.pages if each.book == book.id)
        return ask(self.gm, "section", page=page.id).section.printed

    def newcomer(self):
        seated = self.campaigns.join(self.campaign.invite, NewPlayer(name=self.text))
        return Person(self.campaigns, self.gm.dice, seated.token)

    def send(self, who, method, address, headers=None, **request):
        """With their token, as the door in question takes it."""
        headers, token = dict(headers or {}), self.tokens[who]
        if token and address.startswith("/api/"):
            headers["Authorization"] = f"Bearer {token}"
        elif token:
            headers["Cookie"] = f"seat-{address.split('/')[2] if address.startswith('/c/') else 'other'}={token}"
        self.client.cookies.clear()
        return self.client.request(method, address, headers=headers, **request)

    def take_back(self, entry_id):
        with suppress(Refusal):
            self.gm.do("undo", entry=entry_id, cascade=True)

    def rewind(self, entry_id):
        """Undo all that came after this entry."""
        for entry in reversed(self.gm.log(after=entry_id)):
            if entry.status != "undone" and entry.action != "undo":
                self.take_back(entry.id)
