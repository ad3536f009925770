from playwright.sync_api import expect

from tests.server.test_coached_moves import THREATENED


def test_match_me_grows_gentler_after_a_loss_and_is_remembered(site, visit):
    me = visit(site).start(level="match")
    me.sees("Level 2.5 · Match me", "#far-player")
    for number, point in enumerate(("a1", "o2", "b15"), 1):
        me.place(point)
        me.has_moves(2 * number)
    me.press("Resign")
    me.press("Yes")
    me.press("Play again")
    me.sees("Level 1.5 · Match me", "#far-player")
    me.page.get_by_role("link", name="New game").click()
    me.sees("Now at level 1.5")
    expect(me.page.get_by_label("Match me")).to_be_checked()


def test_the_coach_warns_and_the_player_thinks_again_or_plays_anyway(site, visit):
    player = site.guest()
    player.await_turn(player.create("computer", level=5, color="white"))  # the search has loaded
    game = player.ok("POST", "/games/from-position", {"position": THREATENED})
    me = visit(site, f"/games/{game['id']}", login=player)
    me.press("Coach")
    me.point("a1").dblclick()
    me.sees("If you play a1, the computer can make an open four", "#advice")
    expect(me.page.locator(".numeral")).to_have_text(["1", "2", "3"])
    me.check_page()
    me.press("Think again")
    me.has_stones(5)
    me.type_keys("End PageUp Enter")
    me.sees("If you play o15", "#advice")
    me.tab_to("#prompts")
    me.type_keys("Tab Enter")
    me.has_moves(2)
    assert me.moves()[0] == "o15"
    me.press("Undo")
    me.has_moves(0)
    me.place("g8")
    me.has_moves(2)
