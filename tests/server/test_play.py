import threading

import pytest

from holdtheline.client import Refused, connect
from tests.duel import HITTING_SHOT, MISSING_SHOT, SHOT, WOUNDING_SHOT, duel, rounds, token_in
from tests.staging import only


@pytest.fixture
def gm(shared_bridge):
    with connect(shared_bridge.link) as client:
        client.id = client.open(scenario=duel())["table"]
        yield client


@pytest.fixture
def seat(gm, shared_bridge):
    return lambda side: connect(shared_bridge.link_for(gm.invite(side=side)["key"]))


def test_a_defender_is_asked_and_everyone_else_is_told_once(gm, seat):
    with seat("red") as defender, seat("blue") as attacker:
        gm.shoot(**HITTING_SHOT)
        (question,) = defender.next_update(5)["questions"]
        done = defender.answer(question=question["id"], choice=True)
        assert [attacker.next_update(5)["revision"] for _ in range(2)] == [1, 2]
        assert gm.next_update(5)["events"] == done["events"]
        defender.state()
        with pytest.raises(TimeoutError):
            defender.next_update(0)


def test_a_relayed_call_gives_the_players_view_and_the_gm_an_update_of_its_own(gm):
    gm.edit(tokens=[{"id": "bob", "hidden": True}])
    assert [token["id"] for token in gm.state(as_={"side": "blue"})["tokens"]] == ["ann"]
    moved = gm.move(by="ann", to=[0, 2], as_={"side": "blue"})
    assert (moved["revision"], gm.next_update(5)["revision"]) == (1, 2)


def test_the_timer_takes_the_default_and_a_late_click_is_refused(gm):
    gm.configure(timer=0.1)
    (question,) = gm.shoot(**HITTING_SHOT)["questions"]
    assert only(gm.next_update(5)["events"], "dodge")
    with pytest.raises(Refused, match="no longer open"):
        gm.answer(question=question["id"], choice=False)


def test_seats_that_act_at_once_are_put_in_order(gm, shared_bridge):
    revisions = []

    def fire():
        with connect(shared_bridge.link_for(table=gm.id)) as tab:
            revisions.extend(tab.shoot(**MISSING_SHOT)["revision"] for _ in range(5))

    tabs = [threading.Thread(target=fire) for _ in range(4)]
    for tab in tabs:
        tab.start()
    for tab in tabs:
        tab.join()
    assert sorted(revisions) == [gm.next_update(5)["revision"] for _ in range(20)] == list(range(1, 21))
    assert rounds(gm.state()) == 10


def test_a_shot_confirmed_after_the_target_moved_is_measured_again(gm, seat):
    with seat("blue") as player:
        player.preview(method="shoot", params=SHOT)
        gm.place(target="bob", at=[70, 0])
        with pytest.raises(Refused, match="70"):
            player.shoot(**SHOT)


def test_a_copy_is_a_game_of_its_own_and_a_deleted_game_goes_to_the_trash(gm, shared_bridge):
    gm.shoot(**WOUNDING_SHOT)
    copy = gm.copy(table=gm.id, name="Twin")["table"]
    gm.undo(table=copy)
    assert (rounds(gm.state(table=copy)), rounds(gm.state())) == (30, 29)
    assert {game["table"]: game["name"] for game in gm.games()["games"]}[copy] == "Twin"
    gm.delete(table=copy)
    assert copy not in [game["table"] for game in gm.games()["games"]]
    assert list(shared_bridge.data.glob(f"trash/*/{copy}.sqlite"))


def test_an_exported_game_comes_back_whole(gm):
    gm.shoot(**WOUNDING_SHOT)
    table = gm.restore(game=gm.export(table=gm.id)["game"])["table"]
    assert "wounded" in token_in(gm.state(table=table), "bob")["conditions"]
    assert gm.log(table=table) == gm.log()


def test_the_gms_key_leads_to_the_game_opened_or_played_last(bridge):
    with connect(bridge.link) as gm:
        first = gm.open(scenario=duel())["table"]
        gm.shoot(**MISSING_SHOT)
        second = gm.open(scenario=duel())["table"]
        assert gm.join(key=bridge.key)["table"] == second
        gm.undo(table=first)
        assert gm.join(key=bridge.key)["table"] == first


def test_a_shelf_keeps_what_is_put_on_it(gm):
    name = "Hulk'); DROP TABLE records; --"
    gm.keep(shelf="board", name=name, content={"walls": []})
    assert gm.kept(shelf="board")["entries"][name] == {"walls": []}
    gm.keep(shelf="board", name=name)
    assert name not in gm.kept(shelf="board")["entries"]


def test_every_example_opens(gm):
    examples = gm.examples()["examples"]
    assert {"barricade", "corridor"} <= {example["id"] for example in examples}
    for example in examples:
        gm.open(scenario=example["scenario"])
        assert gm.state()["tokens"]
