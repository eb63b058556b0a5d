"""Original PDFs: kept once, for their campaign's GMs alone, and deleted when nobody holds them."""

import hashlib
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.play.campaigns import originals
from app.play.campaigns.pictures import delete_unused
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.store import campaigns as campaign_rows
from app.store import demos
from app.store.original_files import ABANDONED_AFTER_SECONDS
from app.store.originals import clear_released
from tests.originals import add_book, keep, kept_files, read

PDF = b"%PDF-1.7 the salt stair"
ID = hashlib.sha256(PDF).hexdigest()


def test_an_original_is_kept_once_and_until_its_last_campaign_goes(new_party, campaigns, database):
    first, second = new_party().gm, new_party().gm
    assert keep(first, PDF) == keep(first, PDF) == keep(second, PDF) == ID
    assert kept_files(database) == [f"{ID}.pdf"]
    assert originals.path_of(campaigns, first.seat, ID).stat().st_mode & 0o077 == 0

    campaigns.delete(first.seat.campaign)
    assert read(second, ID) == PDF
    campaigns.delete(second.seat.campaign)
    assert kept_files(database) == []


def test_knowing_its_hash_tells_nobody_else_that_it_exists(party, new_party):
    keep(party.gm, PDF)
    refusals = set()
    for person, asked_for in ((party.ann, ID), (new_party().gm, ID), (party.gm, "0" * 64), (party.gm, f"../{ID}")):
        with pytest.raises(Missing) as refusal:
            read(person, asked_for)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_it_outlasts_its_book_until_the_gm_deletes_what_is_unused(gm, ann, campaigns, database):
    add_book(gm, "The Salt Stair", PDF)
    spare = keep(gm, b"%PDF-1.7 of a book that was removed")
    assert originals.count_unused(campaigns, gm.seat.campaign) == 1
    with pytest.raises(Forbidden):
        delete_unused(campaigns, ann.seat)
    assert read(gm, spare)

    delete_unused(campaigns, gm.seat)
    assert kept_files(database) == [f"{ID}.pdf"]


def test_past_the_quota_nothing_is_kept_and_a_demo_has_less(new_party, database, monkeypatch):
    monkeypatch.setattr(originals, "MAX_MEGABYTES", 2)
    monkeypatch.setattr(originals, "MAX_MEGABYTES_IN_A_DEMO", 1)
    gm, visitor = new_party().gm, new_party().gm
    with database.write() as db:
        demos.add(db, visitor.seat.campaign.id, 2**40)
    large = bytes(2**21)
    assert keep(gm, large) == keep(gm, large)
    with pytest.raises(Refusal, match=r"A campaign holds at most .* 2 MB"):
        keep(gm, PDF)
    with pytest.raises(Refusal, match=r"A demo holds at most .* 1 MB"):
        keep(visitor, large)
    assert len(kept_files(database)) == 1


def test_what_a_killed_server_left_is_cleared_and_nothing_else(gm, database):
    keep(gm, PDF)
    with database.write() as db:
        campaign_rows.delete(db, gm.seat.campaign.id)
    old, fresh = (database.originals.folder / f".arriving-{age}.partial" for age in ("old", "fresh"))
    old.touch()
    fresh.touch()
    os.utime(old, (0, time.time() - ABANDONED_AFTER_SECONDS - 1))
    unknown = "1" * 64  # as after an older database has been put back
    database.originals.put(unknown, fresh)

    clear_released(database)
    database.originals.clear_abandoned()
    assert set(kept_files(database)) == {fresh.name, f"{unknown}.pdf"}
    fresh.unlink()
    database.originals.delete(unknown)


def test_one_campaign_letting_go_never_takes_it_from_another_that_is_just_keeping_it(new_party, campaigns):
    def keep_and_let_go(gm):
        for _ in range(10):
            assert read(gm, keep(gm, PDF)) == PDF
            delete_unused(campaigns, gm.seat)

    with ThreadPoolExecutor() as pool:
        list(pool.map(keep_and_let_go, [new_party().gm, new_party().gm]))
