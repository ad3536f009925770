"""A serious player's tools: the explorer, large libraries, findings and diagrams."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_study import analysis_board, tab
from tests.browser.test_unsaved_work import comment, exported, save
from tests.server.test_explorer import GAMES
from tests.server.test_libraries import LIBRARY, comments_in


def open_text(me, field, text):
    tab(me, "file")
    file = {"name": "a.sgf", "mimeType": "text/plain", "buffer": text.encode()}
    me.page.set_input_files(field, file)
    expect(me.page.locator("#moves")).to_be_visible()


def search(me, words):
    me.page.get_by_label("Words to find").fill(words)
    with me.page.expect_response("**/comments?*"):
        me.press("Search")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_folder_is_imported_explored_and_a_game_opened_at_the_move(site, visit, phone, tmp_path):
    (folder := tmp_path / "俱乐部").mkdir()
    (folder / f"{'long' * 40}.sgf").write_text(GAMES)
    (folder / "坏.txt").write_text("no game")
    me = visit(site, "/collections", phone=phone)
    me.check_page()
    me.page.set_input_files("#import-folder", folder)
    me.sees("俱乐部/坏.txt: Line 1")
    me.check_page()
    me.page.get_by_role("link", name="Explore").click()
    me.page.locator("#next-moves").get_by_role("button", name="h8").click()
    me.has_stones(1)
    me.place("g8")
    expect(me.page.get_by_role("gridcell", name="g9: games 2, Black won 1")).to_have_count(1)
    me.page.get_by_text("Filters", exact=False).first.click()
    me.page.get_by_label("Years").fill("2019")
    me.sees("Games here: 1")
    me.check_page()
    with me.page.expect_popup() as opened:
        me.page.get_by_role("link", name="Ann Lee – <b>Bo").click()
    expect(opened.value.locator("#moves [aria-current]")).to_contain_text("h9")
    expect(opened.value.locator("#heading > *")).to_have_text(["Ann Lee – <b>Bo", "1–0", "2019"])


def imported(visit, site, *texts):
    me = visit(site, "/collections")
    me.page.get_by_label("Title").fill("Our club, vol. 2")
    files = [
        {"name": f"{number}.sgf", "mimeType": "text/plain", "buffer": text.encode()}
        for number, text in enumerate(texts)
    ]
    me.page.set_input_files("#import-file", files)
    me.sees("Our club, vol. 2", "h1")
    return me


def test_games_without_a_result_are_left_out_of_the_percentages(site, visit):
    me = imported(visit, site, "(;RE[W+];B[hh])", "(;B[hh])")
    me.follow("Explore")
    expect(me.page.locator("#next-moves .white")).to_have_text("100%")


def test_edits_to_a_large_library_are_patched_searched_merged_and_kept(site, visit):
    me, saves = analysis_board(visit, site, False), []
    open_text(me, "#open", LIBRARY)
    save(me)
    me.page.on("request", lambda sent: "/files/studies/" in sent.url and saves.append(sent.method))
    me.play("c15 j13")
    comment(me).fill("Line of mine")
    me.play("a11")
    me.press("Delete from here")
    me.press("Yes")
    me.has_stones(2)  # the status changes with the board, so the next "Saved." is of this edit
    me.sees("Saved.", "#save-state")
    assert set(saves) == {"PATCH"}

    me.page.reload()
    me.press("Search the comments")
    for words, count in (("of MINE", 1), ("line cja", 0), ("line cjb", 11)):
        search(me, words)
        expect(me.page.locator("#found-count")).to_have_text(f"Comments found: {count}")
    me.page.locator("#found button", has_text="Line cjbd.").click()
    me.has_stones(4)
    expect(comment(me)).to_have_value("Line cjbd.")

    open_text(me, "#merge", "(;B[ca];W[oo]C[Merged])")
    me.sees("Saved.", "#save-state")
    me.page.reload()
    me.sees("Saved.", "#save-state")
    comments = comments_in(exported(me)[0])
    assert len(comments) == 11_111 - 11 + 1
    assert {"Merged", "Line of mine", "Line jjjj."} <= set(comments)
    assert not {"Line cj.", "Line cja.", "Line cjab."} & set(comments)


def test_a_reload_keeps_the_place_in_a_library_and_the_explorer(site, visit):
    me = analysis_board(visit, site, False)
    open_text(me, "#open", LIBRARY)
    save(me)
    me.play("c15 j13")
    tab(me, "explore")
    me.page.reload()
    me.has_stones(2)
    expect(me.point("j13")).to_have_attribute("aria-label", "j13, White")
    expect(me.page.locator("#explore")).to_be_visible()


@pytest.mark.parametrize("filler", ["", LIBRARY[8:-1]], ids=["small", "large"])
def test_a_line_is_found_when_it_is_turned_and_played_in_another_order(site, visit, filler):
    me = analysis_board(visit, site, False)
    line = "(;B[hh];W[ig];B[jh]C[Known]LB[ji:W5];W[ji])"
    open_text(me, "#open", f"(;SZ[15]{filler}(;B[oo]){line})")
    me.play("h6 i7 h8")
    me.sees("Known", "#twins")
    mark = me.page.locator("#board g[transform='translate(6 9)']")  # g6
    expect(mark).to_have_text("W5")
    me.page.locator("#twins button").click()
    expect(comment(me)).to_have_value("Known")


def test_a_deep_proof_is_not_replaced_by_a_shallow_one(site, visit):
    me = analysis_board(visit, site, False)
    open_text(me, "#open", "(;SZ[7];B[cd];W[aa];B[dd];W[ag];B[ed];W[ga])")
    save(me)
    lines = [{"moves": ["b4", "a4", "f4"], "win_rate": 1, "win_in": 3}]
    kept = {"lines": lines, "depth": 90, "win": [], "defences": {}, "defences_depth": 0}
    me.page.route("**/findings?*", lambda route: route.fulfill(json=kept))
    with me.page.expect_websocket() as opened:
        me.page.reload()
    me.sees("Depth 90, kept", "#depth")
    with opened.value.expect_event("framereceived", lambda frame: '"analysis"' in frame):
        me.press("Engine")
    me.settle()
    me.sees("Depth 90, kept", "#depth")


def test_defences_are_checked_kept_with_the_study_and_drawn_in_a_diagram(site, visit):
    me = analysis_board(visit, site, False)
    open_text(me, "#open", "(;SZ[7];B[cd];W[aa];B[dd];W[ag];B[ed])")
    me.press("Engine")
    me.page.get_by_label("What the engine looks for").select_option("defences")
    lost = me.page.get_by_role("gridcell", name="g7: Black wins in 2")
    expect(lost).to_have_count(1)
    me.press("Engine")
    with me.page.expect_response(lambda answer: answer.request.method == "PUT"):
        save(me)
    me.page.reload()
    me.page.get_by_label("What the engine looks for").select_option("defences")
    expect(lost).to_have_count(1)
    me.sees("kept", "#depth")

    me.press("Marks and labels")
    me.page.get_by_label("A click places").select_option("LB")
    me.point("d4").click()
    tab(me, "file")
    me.page.get_by_label("Format").select_option("svg")
    me.page.get_by_label("Number from move").fill("5")
    me.page.get_by_label("Give it the number").fill("77")
    with me.page.expect_download() as download:
        me.press("Download")
    diagram = download.value.path().read_text()
    assert all(f">{words}<" in diagram for words in ("A", "77", "L2"))
    me.page.get_by_label("Format").select_option("gif")
    with me.page.expect_download() as download:
        me.page.get_by_label("Number from move").fill("")
        me.page.get_by_label("Crop").fill("auto")
        me.type_keys("Enter")
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).n_frames >= 5
