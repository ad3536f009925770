import pytest
from playwright.sync_api import expect

from wuzi.coach.puzzles import starter_puzzles


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_wrong_defence_is_refuted_and_hints_lead_to_the_right_one(site, visit, phone):
    puzzle = next(each for each in starter_puzzles().values() if each.threat and each.grade == 2)
    me, stones = visit(site, f"/puzzles/{puzzle.id}", phone=phone), puzzle.position.moves
    me.place(next(point for point in ("a1", "o15") if point not in stones))
    me.sees("wins by force")
    expect(me.page.locator("#board .numeral")).to_have_text(["1", "2", "3", "4"])
    me.sees("−", "#change")
    me.check_page()
    me.press("Try again")
    me.has_stones(len(stones))
    me.press("Hint")
    expect(me.page.locator("#board .area")).to_be_visible()
    me.press("Show the move")
    me.sees("Hint:", "#advice")
    me.place(me.page.inner_text("#advice").split()[-1])
    me.sees("Solved!")
    me.page.get_by_role("link", name="Leave").click()
    me.sees("✓")


def test_a_theme_is_practised_one_puzzle_after_another(site, visit):
    me = visit(site, "/puzzles")
    me.page.get_by_role("link", name="Open threes").click()
    me.check_page()
    puzzle = next(each for each in starter_puzzles().values() if each.grade == 2)
    me.page.goto(f"/puzzles/{puzzle.id}?theme=open_three")
    for move in puzzle.solution[::2]:
        me.place(move)
    me.sees("Solved!")
    me.sees("+", "#change")
    me.sees("Open threes", "#lessons")
    me.page.get_by_role("link", name="Next puzzle").click()
    me.sees("Find the")
    assert me.page.url.endswith("?theme=open_three")
    assert puzzle.id not in me.page.url
