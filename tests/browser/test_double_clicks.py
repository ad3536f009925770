"""The two clicks carry their own times, so the page may change between them at any pace."""

import time

import pytest
from playwright.sync_api import expect

from tests.running import BLACK_WINS

pytestmark = pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])


class Pointer:
    """Clicks or taps again and again, a tenth of a second apart, on the middle of an element."""

    def __init__(self, me, target):
        me.settle()
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self._spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._me, self._start, self._count = me, time.time(), 0
        self._browser = me.page.context.new_cdp_session(me.page)

    def click(self):
        self._count += 1
        when = {"timestamp": self._start + self._count / 10}
        if self._me.phone:
            for kind, points in (("touchStart", [self._spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points}
                self._browser.send("Input.dispatchTouchEvent", touch | when)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": self._count}
                self._browser.send("Input.dispatchMouseEvent", click | self._spot | when)

    def is_over(self, selector):
        script = "([{ x, y }, selector]) => !!document.elementFromPoint(x, y).closest(selector)"
        return self._me.page.evaluate(script, [self._spot, selector])


def test_declining_twice_does_not_pick_a_colour(site, visit, phone):
    rival, player = site.guest(), site.guest()
    game = rival.play(rival.challenge(player, opening="swap2", color="black"), "h8 a1 i8")
    rival.command(game, "draw")
    me = visit(site, f"/games/{game['id']}", phone=phone, login=player)
    pointer = Pointer(me, me.button("Decline"))
    pointer.click()
    expect(me.button("Decline")).to_be_hidden()
    # What moves under the pointer depends on the screen, so it is put where it does most harm.
    everywhere = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 9"
    me.button("Play White").evaluate("(white, style) => white.style = style", everywhere)
    assert pointer.is_over("#prompts button")
    pointer.click()
    me.button("Add two stones").press("Enter")
    me.sees("add two stones,", "#advice")


def test_a_double_click_does_not_answer_its_own_question(site, visit, phone):
    me = visit(site, phone=phone).start(opponent="local")
    me.play("h8 i9")
    pointer = Pointer(me, me.button("Resign"))
    pointer.click()
    # Where the answer appears depends on the screen, so it is put where it does most harm.
    me.button("Yes").evaluate("yes => yes.style = 'position: fixed; inset: 0'")
    pointer.click()
    me.type_keys("Enter")
    expect(me.page.get_by_role("alertdialog")).to_be_hidden()
    me.play("j10")


def test_a_double_click_on_undo_takes_back_one_move(site, visit, phone):
    me = visit(site, phone=phone).start(opponent="local")
    me.play("h8 i9 j10")
    pointer = Pointer(me, me.button("Undo"))
    pointer.click()
    me.has_moves(2)
    pointer.click()
    me.page.reload()
    me.has_moves(2)


def test_closing_the_result_twice_does_not_reach_the_board(site, visit, phone):
    me = visit(site, phone=phone).start(opponent="local")
    me.play(BLACK_WINS)
    pointer = Pointer(me, me.button("Close"))
    pointer.click()
    expect(me.page.locator("#result")).to_be_hidden()
    assert pointer.is_over("[data-point]")
    pointer.click()
    assert me.page.inner_text("#toast") == ""


def test_quick_clicks_on_an_arrow_all_count(site, visit, phone):
    me = visit(site, phone=phone).start(opponent="local")
    me.play("h8 i9 j10 k11")
    pointer = Pointer(me, me.button("Previous move"))
    for _ in range(3):
        pointer.click()
    me.has_stones(1)


def test_two_quick_clicks_on_the_board_place_a_stone(site, visit, phone):
    me = visit(site, phone=phone).start(opponent="local")
    pointer = Pointer(me, me.point("h8"))
    pointer.click()
    pointer.click()
    me.has_moves(1)
