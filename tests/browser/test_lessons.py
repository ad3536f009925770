from playwright.sync_api import expect

from tests.browser.test_phones import is_in_view, screen
from wuzi.coach.lessons.course import LESSONS
from wuzi.coach.lessons.verdicts import Right


def follow(me, name):
    me.page.get_by_role("link", name=name, exact=True).click()


def finish_with_hints(client, lesson, number):
    step = LESSONS[lesson].steps[number - 1]
    board, answers = step.position.board(), []
    while True:
        answers.append(point := step.goal.hint(board).answer)
        verdict = step.goal.judge(board, point)
        if not isinstance(verdict.remark, Right):
            break
        for move in verdict.moves:
            board.play(move)
    client.ok("POST", f"/lessons/{lesson}?step={number}", {"answers": list(map(str, answers))})


def test_a_newcomer_finds_the_course_errs_takes_a_hint_and_keeps_the_progress(site, visit):
    me = visit(site)
    follow(me, "New to the game? Learn it here.")
    follow(me, "Start learning")
    me.place("h5")
    me.sees("h5 joins up only 1.")
    me.press("Try again")
    me.has_stones(8)
    me.press("Hint")
    expect(me.page.locator("#board .ring")).to_have_count(4)
    me.press("Hint")
    me.sees("Hint: g5")
    me.place("g5")
    me.sees("Well done!")
    me.page.reload()
    me.sees("Add a black stone")
    follow(me, "Learn")
    me.sees("1 / 5")
    me.check_page()


def test_on_a_small_phone_the_task_the_board_and_the_reason_are_all_in_view(site, visit):
    me = visit(site, "/lessons/four_three", **screen("360x640"))
    box = me.page.locator("#board").bounding_box()
    me.place("g4")
    me.sees("That makes a four, but White blocks it at f4.")
    for element in (me.page.locator(".task"), me.page.locator("#board"), me.button("Try again")):
        assert is_in_view(element), element
    assert me.page.locator("#board").bounding_box() == box
    me.check_page()
    follow(me, "Learn")
    links = me.page.locator(".masthead nav a:visible")
    expect(links.nth(1)).to_have_attribute("aria-current", "page")
    assert len({link.bounding_box()["y"] for link in links.all()}) == 1


def test_the_keyboard_alone_plays_a_step_out(site, visit):
    me = visit(site, "/lessons/open_three")
    me.tab_to("#board")
    me.type_keys("ArrowUp ArrowUp Enter")
    expect(me.button("Try again")).to_be_focused()
    me.type_keys("Enter ArrowDown ArrowDown ArrowLeft ArrowLeft Enter")
    me.sees("White blocks at b5")
    me.type_keys("ArrowRight ArrowRight ArrowRight ArrowRight Enter")
    me.sees("You win!")
    me.type_keys("Enter")
    me.sees("Make an open three.")


def test_the_course_ends_in_a_game_against_the_easiest_level(site, visit):
    player = site.guest()
    for number in (1, 3, 4, 5):
        finish_with_hints(player, "swap2", number)
    me = visit(site, "/lessons/swap2", login=player, locale="zh-CN")
    me.press("选白方")
    me.press("再试一次")
    me.press("选黑方")
    me.sees("这一课学完了")
    me.press("下第一盘棋")
    me.sees("1 级 · 启蒙")
    expect(me.button("教练")).to_have_attribute("aria-pressed", "true")
    follow(me, "新对局")
    expect(me.page.get_by_label("旗鼓相当")).to_be_checked()


def test_a_step_outlasts_a_needless_block_and_registering(site, visit):
    me = visit(site, "/lessons/block_four?step=4", phone=True)
    me.place("g6")
    me.sees("but you could have won")
    me.place("a1")
    me.sees("White makes five at g6")
    follow(me, "Log in")
    me.settle()
    follow(me, "Register")
    me.settle()
    me.register()
    me.sees("There is no need to block")
