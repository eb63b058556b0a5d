import pytest

from tests.api.test_routes import table


@pytest.fixture
def ask(client):
    url, _, ann = table(client)

    def ask(action, route="odds", **params):
        return client.post(f"{url}/{route}", headers=ann, json={"action": action, "params": params})

    return ask


def test_a_roll_has_its_range_mean_and_distribution(ask):
    found = ask("roll", expression="2D2 to hit").json()
    assert (found["expression"], found["min"], found["max"], found["mean"], found["exact"]) == ("2d2", 2, 4, 3, True)
    assert found["distribution"] == {"2": 0.25, "3": 0.5, "4": 0.25}
    assert ask("roll", expression="d20+5>=12").json()["success"] == 0.7


def test_a_costly_roll_is_labelled_as_sampled(ask):
    found = ask("roll", expression="1000d10000").json()
    assert (found["min"], found["max"], found["exact"], found["samples"] > 50) == (1000, 10**7, False, True)


def test_a_test_has_its_chance_of_success(ask):
    (vera,) = ask("character.create", "actions", sheet={"name": "Vera", "abilities": {"agi": 2}}).json()["created"]
    assert ask("test", character=vera, ability="agi", dr=12).json()["success"] == 0.55
    assert ask("roll", expression="d20+@agi").json()["mean"] == 12.5


@pytest.mark.parametrize(
    ("action", "params", "status"),
    [
        ("roll", {}, 422),
        ("roll", {"expression": "d1!"}, 422),
        ("roll", {"expression": "d6/0"}, 409),
        ("juggle", {}, 422),
        ("test", {"character": ["x"], "prompt": {}}, 422),
        ("prompt.answer", {"prompt": "gone"}, 404),
        ("luck.spend", {}, 409),
        ("fight.end", {}, 403),
    ],
)
def test_a_question_that_makes_no_sense_gets_a_sentence(ask, action, params, status):
    reply = ask(action, **params)
    assert (reply.status_code, reply.json()["detail"][-1]) == (status, ".")


def test_a_sampled_roll_gets_the_same_answer_every_time(ask):
    assert ask("roll", expression="d100!>10").json() == ask("roll", expression="d100!>10").json()
