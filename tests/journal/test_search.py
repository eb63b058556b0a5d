import pytest

from app.web.templating.drawing import Drawing
from tests.books.reading import seat_of, write
from tests.journal.retelling import found, results, show


def test_a_player_finds_each_kind_of_thing_with_the_closest_name_first(gm, ann, bob):
    vera = ann.character("Vera Moth")
    show(gm, "A letter", "Beware of the **moth** in the attic.")
    gm.do("stash.add", name="Moth")
    ann.do("notes.save", character=vera, text="The moth lies.")
    gm.do("recap.edit", title="Mammoth hunt")
    write(gm, "# Attic\n\nThe moth is the baron.")
    assert [(each.kind, each.title, each.context) for each in results(ann, "MÓTH") if each.kind != "entry"] == [
        ("loot", "Moth", ""),
        ("character", "Vera Moth", ""),
        ("sheet_notes", "Vera Moth’s notes", "The moth lies."),
        ("recap", "Mammoth hunt", ""),
        ("handout", "A letter", "Beware of the moth in the attic."),
    ]
    assert (found(bob, "moth", "sheet_notes"), found(ann, "baron"), found(gm, "baron")) == ([], [], ["Attic"])
    assert found(ann, "crowb") == ["Crowbar"]
    assert found(ann, '" "') == found(ann, "*") == []


def test_what_is_withdrawn_undone_or_for_another_is_not_found(gm, ann, bob):
    letter = show(gm, "The heron", to=[seat_of(bob)]).result["page"]
    said = ann.do("say", text="A heron!")
    assert (found(ann, "heron"), found(bob, "heron")) == (["Ann says: A heron!"], ["The heron", "Ann says: A heron!"])
    gm.do("page.hide", page=letter)
    gm.do("undo", entry=said.id)
    assert found(ann, "heron") == found(bob, "heron") == []


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_every_games_rules_are_found(ann, visit):
    rules = [each for each in results(ann, "e") if each.kind == "rule"]
    assert rules
    assert all(f'id="{rule.id}"' in visit(ann, "rules").text for rule in rules)


def test_the_rules_page_is_drawn_again_only_when_it_would_differ(gm, ann, monkeypatch):
    assert found(ann, "luck", "rule")[0] == "Luck"
    drawn = []
    draw = Drawing.draw
    monkeypatch.setattr(Drawing, "draw", lambda self, part: drawn.append(part.id) or draw(self, part))
    ann.character()
    assert (found(ann, "luck", "rule")[0], drawn) == ("Luck", [])
    gm.do("game.edit", names={"luck": "Moxie"})
    assert found(ann, "moxie", "rule")[0] == "Moxie"
