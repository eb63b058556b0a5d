"""No hidden pixel reaches a player, by any address."""

import random
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw

from app.exchange import portraits, resizing
from app.exchange.maps import cutting
from app.exchange.maps.cutting import FOG_COLOUR
from app.exchange.pictures import Picture
from app.rules.table.journal.cards import JournalCard
from tests.books.reading import all_known_to, ask, bring, png, room, zipped
from tests.maps.mapping import EAST, WEST, WHOLE, box, new_map, opened, saved

SIZE = (331, 203)
TEAL = (0, 128, 128)


def noise(chance):
    return Image.frombytes("RGB", SIZE, chance.randbytes(3 * SIZE[0] * SIZE[1]))


def colours(reply, *across):
    picture = opened(reply)
    return [pytest.approx(picture.getpixel((int(x * picture.width), picture.height // 2)), abs=6) for x in across]


def western_half(gm, player, visit, map_id):
    gm.do("map.show", map=map_id)
    gm.do("map.reveal", map=map_id, points=WEST)
    return visit(player, f"maps/{map_id}/picture").content


def in_pixels(points):
    return [(x * SIZE[0], y * SIZE[1]) for x, y in points]


@pytest.mark.parametrize(
    ("kind", "options"),
    [("PNG", {}), ("WEBP", {"lossless": True}), ("JPEG", {}), ("JPEG", {"progressive": True, "comment": "By me"})],
)
@pytest.mark.parametrize("seed", range(2))
def test_two_maps_that_differ_only_under_the_fog_send_a_player_the_same(gm, ann, visit, kind, options, seed):
    chance = random.Random(seed)
    lit = [[x + chance.uniform(-0.1, 0.1), y + chance.uniform(-0.1, 0.1)] for x, y in box(0.1, 0.1, 0.9, 0.9)]
    covered, blotted = ([[chance.random(), chance.random()] for _ in range(3)] for _ in range(2))
    open_part = Image.new("1", SIZE)
    for points, is_open in ((lit, 1), (covered, 0), (blotted, 0)):
        ImageDraw.Draw(open_part).polygon(in_pixels(points), fill=is_open)
    common = noise(chance)
    sent = []
    for secret in (noise(chance), Image.new("RGB", SIZE, "red")):
        cave = new_map(gm, saved(Image.composite(common, secret, open_part), kind, **options), shown=True)
        gm.do("map.blot", map=cave, points=blotted)
        gm.do("map.reveal", map=cave, points=lit)
        gm.do("map.cover", map=cave, points=covered)
        reply = visit(ann, f"maps/{cave}/picture")
        sent.append((reply.content, reply.headers, ann.view.maps[-1].version))
    assert sent[0] == sent[1]
    assert ImageChops.difference(opened(reply), Image.new("RGB", SIZE, FOG_COLOUR)).getextrema()[0][1] > 150


def test_a_lossy_webp_sends_only_its_own_visible_pixels(gm, ann, visit):
    lossy = saved(noise(random.Random(0)), "WEBP")
    repainted = Image.open(BytesIO(lossy)).copy()
    repainted.paste("red", (SIZE[0] // 2, 0, *SIZE))
    assert western_half(gm, ann, visit, new_map(gm, lossy)) == western_half(
        gm, ann, visit, new_map(gm, saved(repainted, "PNG"))
    )


def test_a_books_picture_that_is_stored_with_loss_keeps_the_secret(gm, ann, visit, monkeypatch):
    monkeypatch.setattr(resizing, "MAX_DRAWING_BYTES", 0)
    sent = []
    for secret in ("red", "white"):
        drawing = noise(random.Random(0))
        drawing.paste(secret, (SIZE[0] // 2, 0, *SIZE))
        bring(gm, saved(drawing, "PNG"), f"{secret}.png")
        stored = Picture.from_file(saved(drawing, "PNG"), keeps_shape=True)
        sent.append(western_half(gm, ann, visit, gm.do("map.add", picture=stored.id).result["map"]))
    assert sent[0] == sent[1]


def test_a_jpeg_keeps_its_colour_up_to_the_fog(gm, ann, visit):
    cave = new_map(gm, saved(Image.new("RGB", (400, 200), TEAL), "JPEG"), shown=True)
    gm.do("map.reveal", map=cave, points=WEST)
    assert colours(visit(ann, f"maps/{cave}/picture"), 0.46) == [TEAL]


def test_covering_undoing_and_hiding_take_effect_at_once(client, gm, ann, visit):
    cave = new_map(gm)
    address = f"maps/{cave}/picture"
    on_display = f"/display/{gm.seat.campaign.display}/{address}"
    assert (visit(ann, address).status_code, client.get(on_display).status_code) == (404, 404)
    gm.do("map.show", map=cave)
    gm.do("map.reveal", map=cave, points=WHOLE)
    whole = client.get(on_display)
    held = {"If-None-Match": whole.headers["etag"]}
    assert (whole.headers["cache-control"], client.get(on_display, headers=held).status_code) == (
        "private, no-cache",
        304,
    )
    covered = gm.do("map.cover", map=cave, points=EAST)
    assert colours(client.get(on_display, headers=held), 0.2, 0.8) == [TEAL, FOG_COLOUR]
    assert visit(gm, f"{address}?as=players").content == visit(ann, address).content
    assert colours(visit(gm, address), 0.8) == [TEAL]
    assert [opened(visit(gm, f"maps/{cave}/fog")).convert("RGBA").getpixel((x, 9))[3] for x in (9, 999)] == [0, 255]
    gm.do("undo", entry=covered.id)
    assert visit(ann, address).content == whole.content
    gm.do("map.hide", map=cave)
    assert client.get(on_display, headers=held).status_code == 404


def test_a_blot_takes_the_colour_around_it_and_outlasts_any_reveal(gm, ann, visit):
    drawing = Image.new("RGB", (400, 200), TEAL)
    drawing.paste("red", (190, 90, 210, 110))
    cave = new_map(gm, saved(drawing, "PNG"), shown=True)
    blot = gm.do("map.blot", map=cave, points=[[0.5, 0.5]], brush=[0.1, 0.2]).result["blot"]
    assert colours(visit(ann, f"maps/{cave}/picture"), 0.5) == [FOG_COLOUR]
    gm.do("map.reveal", map=cave, points=WHOLE)
    assert colours(visit(ann, f"maps/{cave}/picture"), 0.5) == [TEAL]
    gm.do("map.unblot", blot=blot)
    assert colours(visit(ann, f"maps/{cave}/picture"), 0.5) == [(255, 0, 0)]


def test_the_picture_is_cut_once_for_all_screens(gm, ann, bob, visit, monkeypatch):
    cuts, cut = [], cutting.cut
    monkeypatch.setattr(cutting, "cut", lambda *given: cuts.append(given) or cut(*given))
    cave = new_map(gm, shown=True)
    gm.do("map.reveal", map=cave, points=WEST)
    assert len({visit(person, f"maps/{cave}/picture?as=players").content for person in (gm, ann, bob)}) == 1
    assert len(cuts) == 1


@pytest.mark.parametrize("shown_first", [True, False])
@pytest.mark.parametrize("how", ["section", "page", "picture", "share"])
def test_whatever_holds_a_map_is_shown_with_it_fogged(gm, ann, visit, how, shown_first):
    bring(gm, zipped({"mill.md": "# Mill\n\nA plan.\n\n![](plan.png)", "plan.png": png((200, 100))}), "mill.zip")
    section = ask(gm, "section").section
    (raw,) = [picture for block in section.blocks for picture in block.pictures]

    def show():
        if how == "share":
            return gm.do("page.share", page=section.page)
        return gm.do("page.show", **{how: raw if how == "picture" else getattr(section, how)})

    if shown_first:
        show()
    cave = gm.do("map.add", picture=raw).result["map"]
    if not shown_first:
        show()
    gm.do("map.reveal", map=cave, points=WEST)
    (stand_in,) = ann.view.prep.pages[0].pictures
    assert colours(visit(ann, f"pictures/{stand_in}"), 0.2, 0.8) == [TEAL, FOG_COLOUR]
    for menu in (f"preview/picture?picture={stand_in}", f"journal/{ann.view.prep.pages[0].id}"):
        assert f"{stand_in}?v={gm.view.maps[0].version}" in visit(ann, menu).text
    assert visit(ann, f"pictures/{raw}").status_code == 404
    assert raw not in all_known_to(ann)
    assert not any(copy.is_outdated for copy in room(gm, section.title).copies)
    assert how == "share" or f"{stand_in}?v={gm.view.maps[0].version}" in visit(ann).text
    gm.do("map.hide", map=cave)
    assert visit(ann, f"pictures/{stand_in}").status_code == 404


def test_a_card_that_is_given_a_map_holds_it_fogged(gm, ann, visit):
    portraits.illustrate(gm.campaigns, gm.seat, foe := gm.foe(), png((200, 100)))
    raw = gm.sees(foe).portrait
    gm.do("journal.add", kind="place", name="Cave", face=raw)
    cave = gm.do("map.add", picture=raw).result["map"]
    gm.do("journal.add", kind="place", name="Cave", text=f"Like this:\n\n![](picture:{raw})")
    (card,) = gm.seat.campaign.table.all(JournalCard)
    assert raw not in card.model_dump_json()
    assert colours(visit(ann, f"pictures/{card.face}"), 0.5) == [FOG_COLOUR]
    gm.do("map.hide", map=cave)
    assert (ann.view.journal[0].name, visit(ann, f"pictures/{card.face}").status_code) == ("Cave", 404)


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (6_000, 300)), ("WEBP", (3_500, 2_600)), ("GIF", (3_000, 90))])
def test_a_large_map_keeps_every_pixel(gm, kind, size):
    file = saved(Image.new("L", size, 200), kind, lossless=True, method=0, quality=0)
    new_map(gm, file)
    stored = portraits.find(gm.campaigns, gm.seat, gm.view.maps[0].picture)
    assert cutting.decoded(stored.data).size == size


def test_a_photo_of_a_map_is_turned_upright_and_loses_its_metadata(gm, visit):
    for orientation, size in ((1, (60, 40)), (6, (40, 60))):
        exif = Image.Exif()
        exif.update({0x0112: orientation, 0x013B: "Ann of Bell Lane"})
        cave = new_map(gm, saved(Image.new("RGB", (60, 40)), "JPEG", exif=exif, comment="Bell Lane"))
        reply = visit(gm, f"maps/{cave}/picture")
        assert (opened(reply).size, reply.headers["content-type"]) == (size, "image/jpeg")
        assert b"Bell Lane" not in reply.content


def test_a_maps_upload_is_refused_the_key_of_another_request(client, gm):
    gm.do("say", text="Hello", key="once")
    headers = {"Authorization": f"Bearer {gm.token}", "Idempotency-Key": "once"}
    reply = client.post(f"/api/v1/campaigns/{gm.seat.campaign.id}/maps", content=png((9, 9)), headers=headers)
    assert (reply.status_code, gm.view.maps) == (409, ())
