"""A campaign's own data: classes, gear, cards. Sheets take copies, so editing it never rewrites them."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar, cast

from pydantic import BaseModel, ConfigDict

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.matching import called, fingerprint
from app.rules.core.values import Id, Json, Name, Value
from app.rules.core.words import listed
from app.rules.table.editing import patched
from app.rules.table.usage import HasUsables, Usable


class Content(HasUsables):
    kind: ClassVar[str] = "content"
    section: ClassVar[str | None] = None  # the list that holds it in a pack, if packs carry it
    # Fields that no file carries or changes, and those that stay as they are when it is saved again.
    local: ClassVar[frozenset[str]] = frozenset({"id", "starter", "original_name", "imported"})
    kept: ClassVar[frozenset[str]] = frozenset()
    saved_by: ClassVar[str | None] = None  # the action that rewrites it. With one, `content.edit` works too

    name: Name
    starter: bool = False  # shipped with Tableside and not edited since
    original_name: str = ""  # if it has been renamed. Ready-made characters know it by that
    imported: str = ""  # the fingerprint that it had when a file last gave it

    @property
    def is_the_gms_work(self) -> bool:
        """Written or edited here, so an import leaves it alone unless told otherwise."""
        return not self.starter and self.imported != fingerprint(self.as_item())

    @property
    def key(self) -> tuple[str, ...]:
        """No two pieces of a campaign's content share this. It is not `folded`, since a Får is no Far."""
        return self.kind, self.name.casefold()

    def usables(self) -> Iterator[Usable]:
        """A piece of gear or a card is itself the thing that is used."""
        return iter([cast("Usable", self)]) if "use" in vars(self) else super().usables()

    def rewrite(self, act: Act, old: Any, new: Any) -> None:
        if old is self:
            for name, value in vars(new).items():
                setattr(self, name, value)
        else:
            super().rewrite(act, old, new)
        self.starter = False

    def as_saved(self) -> Json:
        """The parameters with which `saved_by` would leave it as it is."""
        return {"fields": self.model_dump(mode="json", exclude=set(self.local))}

    def as_item(self) -> Json:
        """As a pack lists it."""
        return {"name": self.name, **self.model_dump(mode="json", exclude=set(self.local), exclude_defaults=True)}

    @classmethod
    def fields_from(cls, item: Json) -> Json:
        """The reverse of `as_item`."""
        return item

    def differences(self, other: "Content") -> Json:
        return {
            name: value for name, value in vars(other).items() if name not in self.local and value != vars(self)[name]
        }

    @classmethod
    def check_room(cls, act: Act) -> None:
        """Refuse if the campaign now has too many. A refusal discards the whole action."""


C = TypeVar("C", bound=Content)


def named(options: list[C], name: str, noun: str) -> C:
    if found := called(options, name):
        return found[0]
    choices = f" Choose {listed((option.name for option in options[:12]), 'or')}." if options else ""
    raise Missing(f"This campaign has no {noun} called “{name}”.{choices}")


def name_now(options: list[C], name: str) -> str | None:
    """What the piece that had this name is called today, or None if it has gone."""
    found = called(options, name) or [option for option in options if option.original_name == name]
    return found[0].name if found else None


def save(act: Act, kind: type[C], content_id: str | None, fields: BaseModel) -> C:
    """Add a piece of content, or replace the fields of the one with this id."""
    wanted = validated(kind, {**vars(fields), "id": content_id or act.new_id()}, act.words)
    if old := act.before.find(kind, content_id):
        wanted = wanted.model_copy(update={name: getattr(old, name) for name in kind.kept})
    if any(other.key == wanted.key and other.id != wanted.id for other in act.all(kind)):
        raise Refusal(f"There is already one called “{wanted.name}”.")
    if content_id is None:
        act.announce(f"The GM adds {wanted.name} to the campaign", to=GM_ONLY)
        content = act.add(wanted)
    else:
        content = act.get(kind, content_id)
        act.announce(f"The GM edits {content.name}", to=GM_ONLY)
        wanted.original_name = content.original_name or (content.name if content.name != wanted.name else "")
        for name, value in vars(wanted).items():
            setattr(content, name, value)
    kind.check_room(act)
    act.report(content=content.id)
    return content


class ForContent(Value):
    content: Id


class EditContent(ForContent):
    """The other parameters are those of the action that saves its kind, such as `bestiary.save`."""

    model_config = ConfigDict(extra="allow")


@action("content.edit", Who.GM)
def edit_content(act: Act, params: EditContent) -> None:
    """Change only those fields of a piece of content that are sent. A null gives a field its default."""
    content = act.get(Content, params.content)
    if content.saved_by is None:
        raise Refusal(f"{content.name} can only be saved whole.")
    act.game.action(content.saved_by)(act, patched(content.as_saved(), params.model_dump()))


@action("content.remove", Who.GM)
def remove_content(act: Act, params: ForContent) -> None:
    """Delete a piece of the campaign's content. Sheets that have a copy keep it."""
    content = act.get(Content, params.content)
    act.remove(content)
    act.announce(f"The GM removes {content.name} from the campaign", to=GM_ONLY)
