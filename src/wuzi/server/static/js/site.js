// On every page: the switches, the screen's height, plain forms, local times and double clicks.
import { find, findAll } from "./dom.js";
import { guardDoubleClicks } from "./double-clicks.js";
import { adoptGuestDrafts } from "./drafts.js";
import { sendAsJson } from "./forms.js";
import { localiseTimes } from "./texts.js";

/** The server reads these, so a page arrives right. @param {string} name @param {string} value */
function remember(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

const languageSwitch = find("[data-language]");
languageSwitch.addEventListener("click", () => {
  remember("lang", String(languageSwitch.dataset.language));
  location.reload();
});

find("#theme").addEventListener("click", () => {
  const page = document.documentElement.dataset;
  const dark = page.theme
    ? page.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.theme = dark ? "light" : "dark";
  remember("theme", page.theme);
});

// On phones 100vh reaches behind the browser's own bars, and old ones have no other unit.
function measureScreen() {
  const page = document.documentElement;
  page.style.setProperty("--screen-height", `${page.clientHeight}px`);
}
addEventListener("resize", measureScreen);
measureScreen();

for (const form of /** @type {HTMLFormElement[]} */ (findAll("form[data-send]"))) sendAsJson(form);
localiseTimes(document);
guardDoubleClicks();
// Other tabs hear of a change, and those that show what only an admin may see are then cleared.
if (localStorage.getItem("account") !== document.body.dataset.account) {
  adoptGuestDrafts();
  localStorage.setItem("account", `${document.body.dataset.account}`);
}
