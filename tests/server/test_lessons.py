import re

import pytest

from tests.running import PASSWORD
from wuzi.coach.lessons.course import LESSONS

FIRST_LESSON = {1: "g5", 2: "e8", 3: "g7", 4: "e5", 5: "f8"}


def answer(client, lesson, step, answers):
    return client.post(f"/lessons/{lesson}?step={step}", json={"answers": answers.split()})


def finish(client, *steps):
    for step in steps:
        assert answer(client, "five", step, FIRST_LESSON[step]).json()["state"] == "done"


def finished(client):
    """The numbers of the first lesson's steps that its page ticks."""
    page = client.get("/lessons/five").text
    return list(map(int, re.findall(r'class="badge won" href="\?step=(\d)"', page)))


def onward(client, path):
    """Where the buttons lead that appear when the step is done."""
    buttons = client.get(path).text.partition('data-state="done"')[2].partition("</section>")[0]
    return re.findall(r'href="([^"]+)"', buttons)


def test_only_a_finished_step_is_stored_and_only_once(any_site):
    me = any_site.guest()
    assert answer(me, "five", 1, "a1").json()["state"] == "wrong"
    assert finished(me) == []
    finish(me, 1, 3, 1)
    assert finished(me) == [1, 3]
    assert 'href="?step=2" aria-current' in me.get("/lessons/five").text
    assert finished(any_site.guest()) == []


def test_a_guests_progress_joins_the_accounts(any_site):
    owner, guest = any_site.account(), any_site.guest()
    finish(owner, 1, 2)
    finish(guest, 2, 4)
    guests = any_site.sql("SELECT count(*) FROM users")[0][0]
    guest.log_in(owner.name)
    assert finished(owner) == [1, 2, 4]
    assert any_site.sql("SELECT count(*) FROM users") == [(guests - 1,)]


def test_progress_survives_registering_and_goes_with_the_account(site):
    me, count = site.guest(), "SELECT count(*) FROM lesson_steps"
    before = site.sql(count)
    finish(me, 1)
    me.register()
    assert finished(me) == [1]
    me.ok("POST", "/account/delete", {"password": PASSWORD})
    assert site.sql(count) == before


def test_a_step_leads_to_the_unfinished_ones_and_then_out_of_the_lesson(site):
    me = site.guest()
    finish(me, 2, 3)
    assert onward(me, "/lessons/five?step=1") == ["?step=4"]
    assert onward(me, "/lessons/five?step=5") == ["?step=1"]
    finish(me, 4, 5)
    assert onward(me, "/lessons/five?step=1") == ["/lessons/block_four", "/puzzles?theme=five"]
    finish(me, 1)
    assert onward(me, "/lessons/five?step=1") == ["?step=2"]
    assert 'primary" href="/lessons/block_four"' in me.get("/lessons").text


def test_a_wrong_move_is_refuted_in_the_visitors_language(site):
    me = site.guest()
    scene = answer(me, "block_four", 1, "a1").json()
    assert scene["remark"] == "After a1, White makes five at g5."
    assert scene["position"]["moves"] == ["a1", "g5"]
    assert scene["line"] == ["c5", "d5", "e5", "f5", "g5"]
    me.headers["accept-language"] = "zh"
    assert "白方就会在 g5" in answer(me, "block_four", 1, "a1").json()["remark"]


def test_a_foul_to_be_found_is_not_given_away(site):
    me = site.guest()
    assert '"forbidden": {}' in me.get("/lessons/fouls?step=1").text
    assert answer(me, "fouls", 1, "a1").json()["forbidden"] == {}
    assert answer(me, "fouls", 1, "e5").json()["forbidden"] == {"e5": "double_three"}


def test_every_step_has_a_page(site):
    me = site.stranger()
    for lesson in LESSONS.values():
        for number in range(1, len(lesson.steps) + 1):
            assert me.get(f"/lessons/{lesson.name}?step={number}").status_code == 200


@pytest.mark.parametrize(
    ("lesson", "step", "answers", "status", "words"),
    [
        ("chess", 1, "a1", 404, "no such lesson"),
        ("five", 0, "g5", 404, "no such step"),
        ("five", 6, "g5", 404, "no such step"),
        ("five", 1, "", 422, "at least 1"),
        ("five", 1, "a1 " * 21, 422, "at most 20"),
        ("five", 1, "c5", 400, "already taken"),
        ("five", 1, "z99", 400, "off the board"),
        ("five", 1, "pass", 400, "cannot pass"),
        ("five", 1, "black", 400, "not a point"),
        ("five", 1, "a1 g5", 400, "does not go on"),
        ("five", 1, "g5 a1", 400, "does not go on"),
        ("swap2", 2, "a1", 400, "Choose a colour"),
    ],
)
def test_a_bad_answer_is_refused_clearly(site, lesson, step, answers, status, words):
    me = site.guest()
    refusal = answer(me, lesson, step, answers)
    assert refusal.status_code == status
    assert words in refusal.json()["detail"]
    assert finished(me) == []
