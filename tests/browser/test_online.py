from playwright.sync_api import expect

from tests.running import PASSWORD


def invite(visit, site, host, **settings):
    host.start(opponent="friend", **settings)
    link = host.page.get_by_label("Invitation link").input_value()
    host.sees("--host 0.0.0.0", "#invitation")
    guest = visit(site, link, phone=True)
    guest.press("Join the game")
    host.sees("Your turn")
    return guest, visit(site, link)


def test_a_game_through_swap2_with_offers_chat_and_a_rematch(site, visit):
    host = visit(site)
    guest, spectator = invite(visit, site, host, opening="swap2", listed=True)
    host.sees("place three stones")
    host.play("h8 a1 i8")
    guest.press("Add two stones")
    guest.play("a3 j8")
    spectator.sees("colours are being chosen")
    host.press("Play Black")
    guest.play("a5 o15", host)
    guest.press("Draw")
    host.press("Decline")
    guest.sees("declined", "#toast")
    guest.play("a7")
    host.press("Undo")
    guest.press("Accept")
    spectator.has_stones(6)
    guest.page.get_by_label("Message", exact=True).fill("<img src=x onerror=alert(1)> 好棋")
    guest.press("Send")
    spectator.sees("<img src=x onerror=alert(1)> 好棋", "#chat-lines")
    host.sees("1 watching")
    expect(host.page.get_by_role("button", name="Hint")).to_be_hidden()
    host.play("k8 a9 l8", guest)
    for person, verdict in ((host, "You won!"), (guest, "You lost"), (spectator, "Black won")):
        person.sees(verdict, "#result")
    guest.press("Rematch")
    host.press("Accept")
    guest.sees("place three stones")
    spectator.press("To the next game")
    spectator.has_stones(0)


def test_a_game_across_a_server_restart_a_lost_connection_and_a_second_tab(own_site, visit):
    site = own_site()
    host = visit(site)
    guest, spectator = invite(visit, site, host)
    host.play("h8 a1 i8 a2", guest)
    site.kill()
    host.sees("Reconnecting")
    host.place("o15")
    host.sees("cannot be reached", "#toast")
    host.has_stones(4)
    site.start()
    host.sees("Connected", "#far-player")
    guest.page.context.set_offline(True)
    guest.sees("Reconnecting")
    host.play("j8")
    guest.page.context.set_offline(False)
    guest.has_stones(5)
    second_tab = host.page.context.new_page()
    second_tab.goto(host.page.url)
    guest.play("a3 k8 a4 l8", host)
    spectator.sees("Black won", "#result")
    expect(second_tab.locator("#result")).to_contain_text("You won!")
    clocks = [person.page.locator("wuzi-clock").all_inner_texts() for person in (host, spectator)]
    assert clocks[0] == clocks[1]
    guest.page.close()
    host.sees("Away", "#far-player")


def test_ones_own_stone_appears_before_the_server_answers(site, visit):
    me, held = visit(site).start(opponent="local"), []
    me.page.route("**/commands", lambda route: held.append(route))
    me.place("h8")
    me.has_stones(1)
    me.has_moves(0)
    held[0].continue_()
    me.has_moves(1)


def test_two_accounts_meet_in_the_lobby_and_play_a_rated_game(own_site, visit):
    site = own_site("--require-login")
    people = [visit(site, "/lobby"), visit(site, "/lobby", phone=True)]
    for person in people:
        person.page.get_by_role("link", name="Register").click()
        person.register().sees("Quick pairing")
    host, guest = people
    host.page.get_by_label("Rated").check()
    host.press("Find an opponent")
    guest.page.get_by_role("link", name=host.name).click()
    for person in people:
        person.sees("turn", "#headline")
    black, white = people if "Black" in host.page.inner_text("#advice") else people[::-1]
    black.play("h8 i9", white)
    white.press("Resign")
    white.press("Yes")
    black.sees("1500 +162", "#near-player")
    black.page.goto("/leaderboard")
    black.sees("1662")


def test_the_account_page(site, visit):
    me = visit(site, "/register?next=/account").register()
    me.page.get_by_label("Current password").fill(PASSWORD)
    me.page.get_by_label("New password").fill("another secret")
    repeat = me.page.get_by_label("Repeat the password")
    repeat.fill("another secreT")
    assert repeat.evaluate("field => field.validationMessage") == "The two passwords differ."
    repeat.fill("another secret")
    me.press("Change password")
    me.sees("Your password has been changed", "#toast")
    me.page.locator("[name=password]").fill("another secret")
    me.press("Delete account")
    me.press("Yes")
    me.sees("Log in", ".masthead")
    assert site.stranger().log_in(me.name, "another secret").status_code == 401


def test_an_admin_resets_a_password_and_disables_an_account(site, visit):
    user, me = site.account(), visit(site, "/login?next=/admin/users")
    me.page.get_by_label("Name").fill(site.admin().name)
    me.page.get_by_label("Password").fill(PASSWORD)
    me.press("Log in")
    row = me.page.locator(f"[data-user={user.name}]")
    row.get_by_role("button", name="Reset password").click()
    me.press("Yes")
    expect(row.locator("output")).not_to_be_empty()
    assert user.log_in(user.name, row.locator("output").inner_text()).status_code == 200
    row.get_by_role("button", name="Disable").click()
    expect(row.get_by_text("Disabled")).to_be_visible()
    assert user.get("/api/me").status_code == 401
