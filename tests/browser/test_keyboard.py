import pytest
from playwright.sync_api import expect

from wuzi.coach.puzzles import starter_puzzles


def open_board(visit, site, kind):
    if kind == "game":
        me = visit(site).start(opponent="local")
    elif kind == "analysis":
        me = visit(site, "/analysis")
    else:
        puzzles = starter_puzzles().values()
        puzzle = next(each for each in puzzles if "a1" not in each.position.moves + each.solution)
        me = visit(site, f"/puzzles/{puzzle.id}")
    expect(me.page.locator("#board.playable")).to_be_visible()
    return me


@pytest.mark.parametrize("kind", ["game", "analysis", "puzzle"])
def test_the_board_is_one_tab_stop_and_the_keys_play_on_it(site, visit, kind):
    me = open_board(visit, site, kind)
    me.tab_to("#board")
    me.type_keys("Home PageDown ArrowRight ArrowLeft Enter")
    me.sees("After a1" if kind == "puzzle" else "Black played a1.")
    for away, back in (("Tab", "Shift+Tab"), ("Shift+Tab", "Tab")):
        me.type_keys(away)
        expect(me.page.locator("#board:focus-within")).to_have_count(0)
        me.type_keys(back)
        expect(me.point("a1")).to_be_focused()


def test_a_screen_reader_is_told_of_the_stone(site, visit):
    me = open_board(visit, site, "game")
    me.tab_to("#board")
    me.type_keys("ArrowUp ArrowRight Enter")
    expect(me.page.locator("#announcer")).to_have_text("Black played i9.")
    expect(me.page.get_by_role("gridcell", name="i9, Black")).to_be_focused()


def test_the_focus_is_drawn_for_the_keyboard_alone(site, visit):
    me = open_board(visit, site, "game")
    me.play("h8")
    expect(me.point("h8")).to_have_css("stroke", "none")
    me.type_keys("Tab Shift+Tab")
    expect(me.point("h8")).not_to_have_css("stroke", "none")


@pytest.mark.parametrize("kind", ["game", "analysis"])
def test_the_move_list_is_one_tab_stop_that_follows_the_arrows(site, visit, kind):
    me = open_board(visit, site, kind)
    me.play("h8 i9 j10")
    me.tab_to("#moves")
    me.type_keys("ArrowLeft")
    me.has_stones(2)
    expect(me.page.locator("#moves button", has_text="i9")).to_be_focused()
    for key in ("Tab", "Shift+Tab Shift+Tab"):
        me.type_keys(key)
        expect(me.page.locator("#moves:focus-within")).to_have_count(0)


def test_a_question_holds_the_keyboard_until_it_is_answered(site, visit):
    me = open_board(visit, site, "game")
    me.play("h8 i9")
    me.tab_to("#resign")
    me.type_keys("Enter Tab Tab ArrowLeft")
    expect(me.page.get_by_role("button", name="Cancel")).to_be_focused()
    me.has_stones(2)
    me.type_keys("Escape")
    expect(me.page.locator("#resign")).to_be_focused()
    me.type_keys("Enter Tab Enter")
    me.sees("White won", "#result")
