"""Getting a seat back, and opening a pasted link."""

import re
import time

import pytest
from fastapi.testclient import TestClient

from app.play.campaign import Unseated
from app.play.campaigns import claims
from app.play.campaigns.seating import CampaignChanges, SeatChanges, Seating


@pytest.fixture
def claim(app, client, gm):
    """From a new browser. Returns it, with the page that it is left on."""

    def ask(person, key="k" * 32):
        browser = TestClient(app, headers=client.headers)
        form = {"seat": person.seat.viewer.seat, "form_key": key}
        return browser, browser.post(f"/join/{gm.seat.campaign.invite}/claim", data=form)

    return ask


def code_on(page):
    return re.search(r'id="code">(\d+)<', page.text)[1]


def test_a_second_request_from_one_browser_takes_the_place_of_the_first(gm, ann, bob, claim):
    browser, page = claim(ann)
    assert "Not Ann?" in page.text
    browser.post(f"/join/{gm.seat.campaign.invite}/claim", data={"seat": bob.seat.viewer.seat, "form_key": "j" * 32})
    assert [each.seat_id for each in gm.seat.campaign.open_claims.values()] == [bob.seat.viewer.seat]


def test_a_seat_moves_only_when_the_gm_agrees_to_its_code(campaigns, gm, ann, bob, visit, claim):
    Seating(campaigns, gm.seat).change_campaign(CampaignChanges(invite_open=False))
    table, seat = f"/c/{gm.seat.campaign.id}/", ann.seat.viewer.seat
    (hers, her_page), (theirs, their_page) = claim(ann), claim(ann, "x" * 32)
    assert code_on(claim(ann)[1]) == code_on(her_page) != code_on(their_page)
    assert f"<b>{code_on(her_page)}</b>" in visit(gm).text
    assert "asks for their seat" not in visit(bob).text
    assert visit(bob, f"manage/claims/{code_on(her_page)}", {"agree": "true"}).status_code == 403
    assert hers.get(table).status_code == 401

    assert visit(gm, f"manage/claims/{code_on(her_page)}", {"agree": "true"}).status_code == 204
    assert f'data-seat="{seat}"' in hers.get(her_page.url).text
    assert (theirs.get(table).status_code, "turned that request down" in theirs.get(their_page.url).text) == (401, True)
    with pytest.raises(Unseated):
        ann.log()


def test_a_gms_seat_cannot_be_claimed_even_by_a_request_from_before_they_were_one(campaigns, gm, ann, visit, claim):
    assert claim(gm)[1].status_code == 404
    code = code_on(claim(ann)[1])
    Seating(campaigns, gm.seat).change_seat(ann.seat.viewer.seat, SeatChanges(is_gm=True))
    assert visit(gm, f"manage/claims/{code}", {"agree": "true"}).status_code == 404


def test_requests_expire_and_only_a_few_can_wait(gm, ann, visit, claim, monkeypatch):
    pages = [claim(ann, f"{n:032}")[1] for n in range(claims.MAX_OPEN_CLAIMS + 1)]
    assert "Too many people are waiting" in pages[-1].text
    later = time.time() + 60 * claims.CLAIM_MINUTES + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "has expired" in visit(gm, f"manage/claims/{code_on(pages[0])}", {"agree": "true"}).text
    assert claim(ann)[1].status_code == 200


def test_a_pasted_link_opens_here_whatever_address_it_had(client, gm, ann):
    invite = gm.seat.campaign.invite
    for pasted, path in {
        f" Join us! http://192.168.1.7:8000/join/{invite}. ": f"/join/{invite}",
        f"https://elsewhere.example/seat/{ann.token}?utm=1": f"/seat/{ann.token}",
        ann.token: f"/seat/{ann.token}",
        invite: f"/join/{invite}",
    }.items():
        assert client.post("/open", data={"link": pasted}, follow_redirects=False).headers["location"] == path
    refused = client.post("/open", data={"link": "//elsewhere.example/"})
    assert (refused.status_code, 'action="/open"' in refused.text) == (422, True)
