from typing import ClassVar

from app.rules.core.changes import Change, apply, between, put_back
from app.rules.core.documents import Document, Table


def rename_fuel(data):
    return {"oil" if key == "fuel" else key: value for key, value in data.items()}


class Lamp(Document):
    kind: ClassVar[str] = "lamp"
    upgrades = (rename_fuel,)

    oil: int
    lit: bool = False


KINDS = {"lamp": Lamp}
FULL = Table({"a": Lamp(id="a", oil=5)})


def test_a_change_holds_only_the_fields_that_changed():
    (change,) = between(FULL, FULL.changed([Lamp(id="a", oil=4)]))
    assert (change.before, change.after) == ({"oil": 5}, {"oil": 4})


def test_putting_a_change_back_leaves_other_fields_as_they_now_are():
    changes = between(FULL, FULL.changed([Lamp(id="a", oil=4)]))
    later = FULL.changed([Lamp(id="a", oil=4, lit=True)])
    assert list(put_back(later, changes, KINDS)) == [Lamp(id="a", oil=5, lit=True)]


def test_creating_and_removing_can_be_put_back():
    other = Table({"b": Lamp(id="b", oil=1)})
    changes = between(FULL, other)
    assert list(apply(FULL, changes, KINDS)) == list(other)
    assert list(put_back(other, changes, KINDS)) == list(FULL)


def test_a_before_image_from_an_older_version_is_upgraded():
    old = Change(id="a", kind="lamp", version=1, before={"fuel": 9}, after={"fuel": 5})
    assert list(put_back(FULL, [old], KINDS)) == [Lamp(id="a", oil=9)]
