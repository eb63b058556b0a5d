"""The display shows the invite's code, and yet its link gives nobody a seat."""


def test_the_code_is_only_for_a_gms_browser_while_the_invite_is_open(gm, ann, visit, client):
    campaign = gm.seat.campaign
    address = f"/display/{campaign.display}/invite"

    assert "QR code of the invite" in visit(gm, f"../..{address}").text
    assert (visit(ann, f"../..{address}").status_code, client.get(address).status_code) == (204, 204)

    bearer = {"Authorization": f"Bearer {gm.token}"}
    client.patch(f"/api/v1/campaigns/{campaign.id}", headers=bearer, json={"invite_open": False}).raise_for_status()
    assert visit(gm, f"../..{address}").status_code == 204
