"""A game's page shows every next step, and says only what is so."""

import random

import pytest
from playwright.sync_api import expect

from tests.running import BLACK_WINS, PASSWORD, eventually

BUTTONS = {
    "choose": "Play White",
    "answer": "Accept",
    "withdraw": "Withdraw",
    "undo": "Undo",
    "draw": "Draw",
    "restart": "Restart",
    "rematch": "Rematch",
    "resign": "Resign",
    "abort": "Abort",
}


def at_board(visit, site, client, game, **options):
    return visit(site, f"/games/{game['id']}", login=client, **options)


def take_step(client, game, step, rng):
    free = [f"{x}{y}" for x in "abcde" for y in range(1, 6) if f"{x}{y}" not in game["moves"]]
    fields = {
        "move": lambda: {"point": rng.choice(free)},
        "choose": lambda: {"choice": rng.choice(game["choices"])},
        "answer": lambda: {"offer": game["offer"]["id"], "accept": rng.random() < 0.3},
    }
    assert client.attempt(game, step, **fields.get(step, dict)()).status_code in (200, 409, 429)


def test_after_any_commands_absences_and_restarts_the_page_shows_every_next_step(own_site, visit):
    site, rng = own_site(WUZI_ABANDON_SECONDS="0.3"), random.Random(12)
    me, other, shown = site.guest(), site.guest(), set()
    for opening in ("swap2", "free", "swap2"):
        game = other.look(other.challenge(me, opening=opening, size=5))
        page = at_board(visit, site, me, game)
        for turn in range(25):
            actor = rng.choice([me, other])
            game = actor.look(game)
            steps = [
                step for step in game["next_steps"] if step not in ("resign", "abort", "claim")
            ]
            if game["rematch"] or (game["offer"] and game["outcome"]):
                break
            if steps or turn == 22:
                step = steps[0] if steps and rng.random() < 0.5 else rng.choice(steps or ["resign"])
                take_step(actor, game, "resign" if turn == 22 else step, rng)
            if turn == 10:
                site.kill()
                site.start()
            steps = (game := me.look(game))["next_steps"]
            assert game["outcome"] or {"move", "choose", "claim"} & {*steps}
            for step in {*steps} & {*BUTTONS} - ({"answer"} if game["outcome"] else set()):
                expect(page.button(BUTTONS[step])).to_be_enabled()
                shown.add(step)
            expect(page.page.locator("#board.playable")).to_have_count(int("move" in steps))
            if turn % 12 == 6 and "claim" in steps:  # the opponent has no page open
                expect(page.button("Claim the win")).to_be_enabled()
        page.page.close()
    assert shown == {*BUTTONS}


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_an_offer_hides_neither_the_colours_nor_the_claim_and_a_leaver_is_told_so(
    own_site, visit, phone
):
    site = own_site(WUZI_ABANDON_SECONDS="0.3")
    host, other = site.guest(), site.guest()
    game = host.play(host.challenge(other, opening="swap2"), "h8 h9 j9")
    me = at_board(visit, site, other, game, phone=phone)
    me.settle()
    me.press("Draw")
    for name in ("Play Black", "Withdraw", "Claim the win"):
        expect(me.button(name)).to_be_visible()
    me.check_page()
    me.press("Claim the win")
    me.sees("The opponent left", "#result")
    at_board(visit, site, host, game).sees("You were away too long", "#result")
    spectator = visit(site, f"/games/{game['id']}")
    spectator.sees("Second player won", "#result")
    spectator.sees("Guest 2", "#far-player")
    expect(spectator.page.locator(".chat")).to_have_count(0)


def test_a_withdrawn_offer_is_not_called_declined_and_the_review_stays_open(site, visit):
    black, white = site.guest(), site.guest()
    me = at_board(visit, site, black, black.play(black.challenge(white), BLACK_WINS, white))
    me.press("Rematch")
    expect(me.button("Withdraw")).to_be_visible()
    expect(me.button("Review the game")).to_be_visible()
    me.press("Withdraw")
    expect(me.button("Rematch")).to_be_visible()
    assert me.page.inner_text("#toast") == ""


def test_resigning_at_one_screen_names_the_colour(site, visit):
    me = visit(site).start(opponent="local")
    me.play("h8")
    me.press("Resign")
    me.sees("White resigns this game?", "#question")


def test_a_move_that_hangs_turns_faint_and_is_then_taken_off(site, visit):
    me = visit(site).start(opponent="local")
    me.page.route("**/commands", lambda route: None)
    me.place("h8")
    me.sees("h8 is not confirmed yet", "#advice")
    me.has_stones(0)
    me.sees("cannot be reached", "#toast")
    expect(me.page.locator("#board.playable")).to_be_visible()


def test_the_clock_stands_still_while_the_site_is_down(own_site, visit):
    site = own_site()
    black = site.guest()
    me = at_board(visit, site, black, black.challenge(site.guest(), clock={"initial": 60}))
    running = me.page.locator("wuzi-clock.running")
    me.sees("Connected", "#near-player")
    expect(running).to_have_count(1)
    site.kill()
    expect(running).to_have_count(0)
    site.start()
    expect(running).to_have_count(1)


@pytest.mark.parametrize("page", ["game", "analysis"])
def test_a_login_that_ended_while_the_page_was_cut_off_is_named(own_site, visit, page):
    site = own_site()
    account = site.account()
    path = f"/games/{account.create()['id']}" if page == "game" else "/analysis"
    me = visit(site, path, login=account)
    me.play("h8")
    site.kill()
    site.sql("DELETE FROM logins")
    site.start()
    me.page.get_by_role("link", name="Log in again").click()
    me.page.get_by_label("Name").fill(account.name)
    me.page.get_by_label("Password").fill(PASSWORD)
    me.press("Log in")
    me.has_stones(1)


def test_an_account_page_refuses_to_change_whoever_logged_in_since(site, visit):
    me, second = visit(site, "/account", login=site.account()), site.account(phone="12345678")
    other = me.in_another_tab("/login")
    other.page.get_by_label("Name").fill(second.name)
    other.page.get_by_label("Password").fill(PASSWORD)
    other.press("Log in")
    other.sees(second.name, ".masthead")
    me.page.get_by_label("Phone").fill("87654321")
    me.press("Save")
    me.sees("logged in as somebody else")
    assert "12345678" in second.get("/account").text


def test_a_deleted_accounts_name_and_chat_leave_an_open_board(site, visit):
    leaver, other = site.account(), site.guest()
    game = leaver.play(leaver.challenge(other), BLACK_WINS, other)
    leaver.ok("POST", f"/games/{game['id']}/chat", {"text": "goodbye"})
    me = at_board(visit, site, other, game)
    me.sees(f"{leaver.name}goodbye", "#chat-lines")
    leaver.ok("POST", "/account/delete", {"password": PASSWORD})
    me.sees("Deleted account", "#far-player")
    expect(me.page.locator("#chat-lines")).to_be_empty()


def test_a_game_is_removed_from_my_games(site, visit):
    player = site.guest()
    player.play(player.create(), "h8")
    me = visit(site, "/games", login=player)
    me.press("Remove")
    me.press("Yes")
    me.sees("No games yet.")


def test_enabling_an_account_leaves_its_new_password_in_view(site, visit):
    user = site.account()
    site.users("disable", user.name)
    me = visit(site, "/admin", login=site.admin())
    row = me.page.locator(f"[data-user={user.name}]")
    row.get_by_role("button", name="Reset password").click()
    me.press("Yes")
    password = eventually(row.locator("output").inner_text)
    row.get_by_role("button", name="Enable").click()
    expect(row.get_by_text("Active")).to_be_visible()
    expect(row.locator("output")).to_have_text(password)


def test_an_admins_open_tab_is_cleared_when_they_log_out_in_another(site, visit):
    me = visit(site, "/admin/users", login=site.admin())
    me.in_another_tab("/account").press("Log out")
    me.sees("Log in", "h1")
