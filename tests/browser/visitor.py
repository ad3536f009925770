"""A person at a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.running import PASSWORD, new_name

FLEX_GAPS = """() => [...document.querySelectorAll("*")].filter((element) => {
  const { display, gap } = getComputedStyle(element);
  return display.endsWith("flex") && gap !== "normal";
}).map((element) => element.cloneNode().outerHTML)"""


class Visitor:
    def __init__(self, context, phone):
        self.page, self.phone, self.errors = context.new_page(), phone, []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on(
            "console", lambda said: "Security Policy" in said.text and self.errors.append(said)
        )

    def in_another_tab(self, path):
        twin = Visitor(self.page.context, self.phone)
        twin.errors = self.errors
        twin.page.goto(path)
        return twin

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """A page that is still loading shows its buttons before its scripts listen to them."""
        self.button(name).wait_for()
        self.page.wait_for_load_state("domcontentloaded")
        self.button(name).click()

    def follow(self, link):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link, exact=True).first.click()

    def settle(self):
        """A tap in a page's first moments would be the end of a double tap on the page before."""
        self.page.wait_for_function("() => performance.now() > 400")

    def type_keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def tab_to(self, selector):
        """Press Tab until the focus is inside what the selector finds."""
        for _ in range(40):
            self.type_keys("Tab")
            if self.page.locator(f"{selector}:focus-within").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def point(self, point):
        return self.page.locator(f"[data-point={point}]")

    def has_stones(self, count):
        expect(self.page.locator("#board :not(.ghost) > .stone")).to_have_count(count)

    def has_moves(self, count):
        expect(self.page.locator("#moves li")).to_have_count(count)

    def moves(self):
        return [entry.split()[-1] for entry in self.page.locator("#moves li").all_inner_texts()]

    def place(self, point):
        expect(self.page.locator("#board.playable")).to_be_visible()
        if self.phone:
            self.settle()
            self.point(point).tap()
            self.point(point).tap()
        else:
            self.point(point).click()

    def play(self, moves, other=None):
        for index, point in enumerate(moves.split()):
            (other if other and index % 2 else self).place(point)
            expect(self.page.locator("#moves")).to_contain_text(point)

    def start(self, **settings):
        """Fill in the front page's form, by field name."""
        self.page.locator("summary").click()
        for name, value in settings.items():
            if name in ("opponent", "level", "color"):
                self.page.check(f"[name={name}][value='{value}']")
            elif value is True:
                self.page.check(f"[name={name}]")
            else:
                self.page.select_option(f"[name={name}]", str(value))
        self.page.locator("#new-game button").click()
        self.page.wait_for_url("**/games/*")
        return self

    def register(self):
        self.name = new_name()
        self.page.get_by_label("Name").fill(self.name)
        for field in self.page.locator("[type=password]").all():
            field.fill(PASSWORD)
        self.press("Register")
        self.sees(self.name, ".masthead")
        return self

    def check_page(self):
        """Axe finds nothing serious, nothing sticks out sideways, and no gap needs Safari 14.1."""
        self.page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
        violations = Axe().run(self.page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], self.page.url
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], self.page.url
        assert self.page.evaluate(FLEX_GAPS) == [], self.page.url
