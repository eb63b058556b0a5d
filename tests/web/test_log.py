import csv
import re
from io import StringIO

import pytest
from markdown_it import MarkdownIt

ADDRESSES = ["log", "log?kind=roll", "log?kind=fight", "log?q=20", "recap", "statistics", "log.md", "log.csv"]
HOSTILE = "<b>x</b> **bold** [a](http://e.example) ![i](x) `c` ~~s~~ &amp; \\* | a\n# Title\n\n1. one\n---"


@pytest.fixture
def get(client):
    def get(person, address):
        campaign = person.seat.campaign.id
        client.cookies.set(f"seat-{campaign}", person.token)
        return client.get(f"/c/{campaign}/{address}")

    return get


def rows(reply, **dialect):
    return list(csv.reader(StringIO(reply.content.decode("utf-8-sig"), newline=""), **dialect))


def test_two_tables_that_differ_only_in_secrets_give_a_player_the_same_pages_and_files(new_party, get):
    def evening(party, secrets):
        gm, ann, bob = party.gm, party.ann, party.bob
        vera = ann.character()
        hidden = [gm.foe("Lurker", hidden=True, hp=1)] if secrets else []
        gm.do("fight.start", combatants=[vera, *hidden], d20=12)
        ann.do("test", character=vera, ability="str", visibility="blind", d20=20 if secrets else 3)
        for foe in hidden:
            gm.do("harm", target=foe, amount=9)
            bob.do("roll", expression="d20", visibility="private", d20=20)
        sent = [get(ann, address) for address in [*ADDRESSES, f"log?character={vera}", "speakers"]]
        assert {reply.status_code for reply in sent} == {200}
        return [re.sub(r"[0-9a-f]{12,}|\d{4}-\d\d-\d\d[T ][\d:.+]+", "…", reply.text) for reply in sent]

    assert evening(new_party(), secrets=True) == evening(new_party(), secrets=False)


def test_a_link_opens_the_log_at_its_entry_with_more_to_load_on_both_sides(ann, get):
    said = [ann.do("say", text=f"Line {n}").id for n in range(65)]
    page = get(ann, f"log?entry={said[32]}").text
    assert re.findall(r'id="entry-(\w+)"', page) == said[2:63]
    assert re.findall(r'id="entry-(\w+)" class="[^"]*linked', page) == [said[32]]
    older, newer = (get(ann, address).text for address in re.findall(r'hx-get="(log-entries[^"]+)"', page))
    assert re.findall(r'id="entry-(\w+)"', older + newer) == said[:2] + said[63:]
    assert "hx-get" not in older + newer


def test_a_link_to_a_secret_entry_is_refused_just_as_one_to_nothing(ann, bob, get):
    secret = ann.do("roll", expression="d20", visibility="private")
    refused = get(bob, f"log?entry={secret.id}")
    assert (refused.status_code, refused.text) == (404, get(bob, "log?entry=nothing").text)


@pytest.mark.parametrize(
    "address",
    [
        "log?kind=nope",
        "log?q=%00",
        f"log?q={'x' * 201}",
        "log?character=%25",
        "log?entry=%ff%00",
        "log-entries?before=a+b",
        "log.pdf",
        "log.csv?session=0",
        "recap?session=two",
        f"statistics?session={'9' * 40}",
    ],
)
def test_a_bad_address_gets_a_sentence(ann, get, address):
    reply = get(ann, address)
    assert (reply.status_code in (404, 422), "Go to your campaigns" in reply.text) == (True, True)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_of_the_csv_can_be_taken_for_a_formula(ann, get, name, delimiter):
    ann.do("say", character=ann.character(name), text=f'a;{name}\n{name}\t {name};"{name}')
    cells = [cell.lstrip() for row in rows(get(ann, "log.csv"), delimiter=delimiter) for cell in row]
    assert any(name in cell for cell in cells)
    assert not any(cell.startswith(name) for cell in cells)


def test_the_csv_has_a_row_for_each_entry_that_the_filter_finds_in_the_readers_zone(gm, ann, get):
    gm.do("session.start")
    gm.do("undo", entry=ann.do("roll", expression="d20", d20=17).id)
    _, (time, *row) = rows(get(ann, "log.csv?kind=roll&zone=Asia/Kolkata"))
    assert time.endswith("+05:30")
    assert row[:3] + row[4:] == ["2", "Ann", "Ann rolls 17", "d20: 17", "undone", "public"]
    assert "Times are in UTC" in get(ann, "log.md?zone=../nowhere").text


def test_what_people_typed_stays_text_in_markdown(gm, ann, get):
    gm.do("harm", target=ann.character("1. - Vera"), amount=1)
    ann.do("say", text=HOSTILE)
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(get(ann, "log.md").text)
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert inline[-1].content.endswith(" ".join(HOSTILE.split()))
    assert {token.tag for token in tokens} == {"", "h1", "h2", "p", "ul", "li"}


def test_programs_get_the_same_filters_files_recap_and_statistics(ann, client):
    vera = ann.character()
    critical = ann.do("test", character=vera, ability="str", d20=20)

    def get(address):
        headers = {"Authorization": f"Bearer {ann.token}"}
        return client.get(f"/api/v1/campaigns/{ann.seat.campaign.id}/{address}", headers=headers)

    assert [e["id"] for e in get(f"log?kind=roll&character={vera}&session=1").json()["entries"]] == [critical.id]
    assert get("log.md").headers["content-disposition"] == 'attachment; filename="the-drowned-bell-log.md"'
    assert get("recap").json()["counts"] == {"Critical": 1}
    assert get("statistics").json()["players"][0]["counts"] == [0] * 19 + [1]
    assert get("recap?session=9").json() == {"detail": "This campaign has had no such session."}


def test_a_turn_in_which_nothing_else_happens_is_a_quiet_line(client, gm):
    gm.do("fight.start", combatants=[gm.character(), gm.foe()])
    turn, campaign = gm.do("fight.next"), gm.seat.campaign.id
    page = client.get(f"/c/{campaign}/log", headers={"Cookie": f"seat-{campaign}={gm.token}"}).text
    assert re.findall(r'id="entry-(\w+)" class="entry live routine', page) == [turn.id]


@pytest.mark.parametrize("rules", ["stress"])
def test_a_right_to_left_name_does_not_turn_the_sum_after_it_round(gm, get):
    gm.do("rest", character=gm.character("<b>ليلى عبد الرحمن", hp=1, max_hp=6), d6=2)
    assert "&lt;b&gt;<bdi>ليلى عبد الرحمن</bdi>: 1 → 3 HP" in get(gm, "log").text


def test_the_gm_can_speak_as_an_introduced_foe_once_and_under_its_alias(gm, visit):
    gm.do("foe.create", sheet={"name": "Werewolf"}, alias="Rain")
    assert visit(gm, "speakers").text.count("Rain") == 1
    gm.do("journal.add", kind="person", name="Rain")
    speakers = visit(gm, "speakers").text
    assert (speakers.count("Rain"), "Werewolf" in speakers) == (1, False)
