"""Work on the analysis board outlasts whatever happens to the page."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.test_study import analysis_board, tab
from tests.running import CARELESS, PASSWORD
from wuzi import read_records

KEPT = "Not saved yet. Kept in this browser."


def comment(me):
    return me.page.get_by_label("Comment", exact=True)


def write(me, moves, words):
    me.play(moves)
    comment(me).click()
    me.page.keyboard.type(words)


def save(me):
    me.press("Save")
    me.sees("Saved.", "#save-state")


def stored(site, url):
    study = site.stranger().ok("GET", f"/files/studies/{url.rpartition('/')[2]}")
    return study["document"]["chapters"]


def exported(me):
    tab(me, "file")
    with me.page.expect_download() as download:
        me.press("Download")
    assert not download.value.url.startswith("blob:")
    return read_records(download.value.path().read_bytes())


def log_in(me, account):
    me.page.get_by_role("link", name="Log in").first.click()
    me.page.get_by_label("Name").fill(account.name)
    me.page.get_by_label("Password").fill(PASSWORD)
    me.press("Log in")
    me.sees(account.name, ".masthead")


@pytest.mark.parametrize("shared", [False, True], ids=["empty board", "another's study"])
def test_work_outlasts_a_reload_the_language_a_link_and_a_login(site, visit, shared):
    study = site.guest().ok("POST", "/files/studies", {"chapters": [{}]})
    me = analysis_board(visit, site, False, f"/studies/{study['id']}" if shared else "/analysis")
    write(me, "h8 i9", "mine")
    for leave in (
        me.page.reload,
        lambda: (me.press("中文"), me.press("English")),
        lambda: (me.page.get_by_role("link", name="Lobby").click(), me.page.go_back()),
        lambda: log_in(me, site.account()),
    ):
        leave()
        me.has_stones(2)
        expect(comment(me)).to_have_value("mine")
        me.sees(KEPT, "#save-state")
    me.press("Discard")
    me.press("Yes")
    me.sees("No changes.", "#save-state")
    me.has_stones(0)


def test_each_tab_keeps_its_own_draft_and_my_studies_lists_them(site, visit):
    me = analysis_board(visit, site, False)
    write(me, "h8", "first")
    other = me.in_another_tab("/analysis#new")
    write(other, "a1 a2", "second")
    me.page.reload()
    expect(comment(me)).to_have_value("first")
    me.page.goto("/studies")
    expect(me.page.locator("#drafts ul li")).to_have_count(2)
    me.page.locator("#drafts ul a").first.click()
    expect(comment(me)).to_have_value("second")


def test_an_accounts_draft_is_not_shown_to_the_next_user(site, visit):
    me = visit(site, "/analysis", login=site.account())
    write(me, "h8", "private")
    me.page.goto("/account")
    me.press("Log out")
    me.sees("Log in", ".masthead")
    me.page.goto("/analysis")
    me.sees("No changes.", "#save-state")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_comment_typed_while_the_server_is_down_is_saved_when_it_returns(own_site, visit, phone):
    site = own_site()
    me = analysis_board(visit, site, phone)
    write(me, "h8", "before")
    save(me)
    site.kill()
    comment(me).fill("during")
    me.sees("cannot be reached", "#save-state")
    expect(me.page.locator("#save-state")).to_be_in_viewport()
    site.start()
    me.sees("Saved.", "#save-state")
    assert stored(site, me.page.url)[0]["comments"] == {"1": "during"}


def test_a_save_whose_answer_is_lost_is_no_conflict(site, visit):
    me = analysis_board(visit, site, False)
    save(me)
    me.page.route("**/files/studies/*", lambda route: (route.fetch(), route.abort()))
    write(me, "h8", "a")
    me.sees("cannot be reached", "#save-state")
    comment(me).fill("later")
    me.page.unroute_all(behavior="wait")
    me.sees("Saved.", "#save-state")
    assert stored(site, me.page.url)[0]["comments"] == {"1": "later"}


def test_a_study_changed_in_another_tab_keeps_a_notice_and_saves_as_a_copy(site, visit):
    me, warnings = analysis_board(visit, site, False), []
    save(me)
    original, other = me.page.url, me.in_another_tab(me.page.url)
    other.sees("Saved.", "#save-state")
    write(me, "h8", "first tab")
    me.sees("Saved.", "#save-state")
    write(other, "a1", "second tab")
    expect(other.button("Save a copy")).to_be_visible()
    other.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    other.page.reload()
    assert warnings == ["beforeunload"]
    other.sees("changed elsewhere", "#save-state")
    other.press("Save a copy")
    other.sees("Saved.", "#save-state")
    assert stored(site, original)[0]["comments"] == {"1": "first tab"}
    assert stored(site, other.page.url)[0]["comments"] == {"1": "second tab"}


def test_work_that_the_browser_cannot_keep_says_so(site, visit):
    me = analysis_board(visit, site, False)
    me.page.evaluate("""() => {
      for (let size = 1 << 22; size; size >>= 1)
        try { localStorage.setItem(`filler${size}`, "x".repeat(size)); } catch {}
    }""")
    me.play("h8")
    me.sees("too large for this browser", "#save-state")


def test_set_up_stones_wait_and_each_position_becomes_a_game_of_its_own(site, visit):
    me = analysis_board(visit, site, False)
    tab(me, "position")
    me.place("h8")
    tab(me, "moves")
    tab(me, "position")
    me.page.reload()
    me.has_stones(1)
    me.press("Analyse this position")
    save(me)
    me.page.reload()
    me.has_stones(1)
    tab(me, "position")
    me.press("Clear the board")
    me.place("a1")
    me.press("Analyse this position")
    me.sees("Saved.", "#save-state")
    assert [chapter["black"] for chapter in stored(site, me.page.url)] == [["h8"], ["a1"]]


def test_the_engine_speaks_of_the_position_being_set_up(site, visit):
    me = visit(site, "/analysis")
    tab(me, "position")
    me.page.check("[name=tool][value=white]")
    for point in ("h4", "h5", "h6", "h7", "h8"):
        me.place(point)
    me.sees("White won", "#verdict")
    expect(me.page.locator("#black-share")).to_have_css("width", "0px")


def test_a_tried_move_is_judged_beside_other_questions_and_never_joins_the_game(site, visit):
    player = site.guest()
    game = player.play(player.create(), CARELESS)
    me = visit(site, f"/games/{game['id']}/analysis", login=player)
    me.page.locator("#faults li").last.get_by_role("button").click(timeout=60_000)
    me.press("Try again")
    me.place("o8")
    me.press("Find a forced win")
    me.sees("o8 is not good enough", "#remark")
    tab(me, "moves")
    assert me.moves() == CARELESS.split()
    me.sees("No changes.", "#save-state")


def test_a_record_keeps_its_properties_and_gets_a_rule_only_by_choice(site, visit, tmp_path):
    (tmp_path / "a.sgf").write_text(
        "(;SZ[15]EV[Open]XY[z];B[hh]TR[aa];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag])"
    )
    me = analysis_board(visit, site, False)
    tab(me, "file")
    me.page.set_input_files("#open", tmp_path / "a.sgf")
    me.has_stones(8)
    [record] = exported(me)
    assert record.rule is None
    assert record.root.properties == {"EV": ["Open"], "XY": ["z"]}
    assert record.root.children[0].properties == {"TR": ["aa"]}
    me.page.get_by_label("Rule of this game").select_option("renju")
    expect(me.page.locator(".foul")).to_have_count(1)
    assert exported(me)[0].rule == "renju"


def test_opening_a_record_can_be_cancelled(site, visit):
    me, held = analysis_board(visit, site, False), []
    me.page.route("**/files/open*", lambda route: held.append(route))
    tab(me, "file")
    me.page.get_by_label("Typed moves", exact=True).fill("h8")
    me.press("Load")
    with me.page.expect_event("requestfailed"):
        me.press("Cancel")
    expect(me.page.locator("#opening")).to_be_hidden()


def test_white_first_stays_so_in_the_position_tab_and_in_playing_on(site, visit):
    player = site.guest()
    game = player.play(player.create(white_first=True), "h8")
    me = visit(site, f"/games/{game['id']}/analysis", login=player)
    white = me.page.locator("#board :not(.ghost):not(.preview) > .stone.white")
    tab(me, "position")
    expect(white).to_have_count(1)
    me.press("Analyse this position")
    tab(me, "file")
    me.press("Play on from here")
    me.sees("You play Black.")
    expect(white).to_have_count(1)


def test_a_first_save_is_retried_calmly_even_after_a_reload_and_makes_one_study(site, visit):
    player, times = site.guest(), []

    def lose_answer(route):
        times.append(time.monotonic())
        route.fetch()
        route.abort()

    me = visit(site, "/analysis", login=player)
    me.page.route("**/files/studies?*", lose_answer)
    me.play("h8")
    me.press("Save")
    while len(times) < 2:
        me.page.wait_for_timeout(100)
    assert times[1] - times[0] > 1
    me.play("i9")
    me.page.unroute_all(behavior="wait")
    me.page.on("dialog", lambda dialog: dialog.accept())
    me.page.reload()
    me.sees("Saved.", "#save-state")
    assert player.get("/studies").text.count("DELETE /studies/") == 1
    assert len(stored(site, me.page.url)[0]["tree"]) == 3


def test_a_save_that_hangs_is_given_up_and_sent_again(site, visit):
    me = analysis_board(visit, site, False)
    save(me)
    me.page.route("**/files/studies/*", lambda route: None, times=1)
    write(me, "h8", "late")
    me.sees("Saving…", "#save-state")
    me.sees("Saved.", "#save-state")
    assert stored(site, me.page.url)[0]["comments"] == {"1": "late"}


def test_save_takes_in_the_stones_that_are_being_set_up(site, visit):
    me = analysis_board(visit, site, False)
    tab(me, "position")
    me.place("h8")
    save(me)
    assert stored(site, me.page.url)[0]["black"] == ["h8"]


def test_discarding_in_one_tab_leaves_the_other_its_draft(site, visit):
    me = analysis_board(visit, site, False)
    write(me, "h8", "mine")
    other = me.in_another_tab("/analysis")
    other.press("Discard")
    other.press("Yes")
    other.sees("No changes.", "#save-state")
    me.page.reload()
    expect(comment(me)).to_have_value("mine")


def test_a_guests_drafts_all_go_to_their_account(site, visit):
    me = analysis_board(visit, site, False)
    me.play("h8")
    me.page.goto("/lobby")
    log_in(me, site.account())
    me.page.goto("/account")
    me.press("Log out")
    me.sees("Log in", ".masthead")
    me.page.goto("/analysis")
    me.sees("No changes.", "#save-state")


def test_a_comment_is_neither_deleted_unasked_nor_mixed_with_another_by_undo(site, visit):
    me = analysis_board(visit, site, False)
    write(me, "h8", "one")
    write(me, "h9", "two")
    me.press("Delete from here")
    me.press("Cancel")
    me.press("Previous move")
    comment(me).click()
    me.type_keys("Control+z Control+Shift+z")
    expect(comment(me)).to_have_value("one")
