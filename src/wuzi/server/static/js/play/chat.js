import { request } from "../api.js";
import { find, make, setText } from "../dom.js";
import { report } from "../notices.js";
import { playerName } from "./game.js";
import { countUnread } from "./unread.js";

/**
 * @import { ChatLine, Seat } from "../messages.js"
 * @import { Session } from "./session.js"
 */

/**
 * `receive` takes all the latest lines, and `show` draws them with the players' present names.
 * @param {Session} session
 * @returns {{receive: (lines: ChatLine[]) => void, show: () => void}}
 */
export function openChat(session) {
  const log = document.querySelector("#chat-lines");
  if (!log) return { receive() {}, show() {} };
  /** @type {HTMLFormElement} */
  const form = find("#chat-form");
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  form.hidden = !session.game.you.length;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const words = input.value;
    input.value = "";
    request("POST", `/games/${session.game.id}/chat`, { text: words }).catch((error) => {
      input.value ||= words;
      report(error);
    });
  });
  /** @type {Map<number, {seat: Seat | null, row: HTMLElement}>} */
  const shown = new Map();
  const onUnread = countUnread(log);
  let isHistory = true;

  function show() {
    for (const { seat, row } of shown.values()) {
      setText(find("b", row), seat ? playerName(session.game, seat) : "");
    }
  }

  /** @param {ChatLine[]} lines */
  const receive = (lines) => {
    for (const [id, { row }] of shown) {
      if (lines.some((line) => line.id === id)) continue;
      row.remove();
      shown.delete(id);
    }
    const added = lines.filter(({ id }) => !shown.has(id));
    for (const { id, seat, text } of added) {
      shown.set(id, {
        seat,
        row: log.appendChild(make("p", "", make("b", ""), make("bdi", "", text))),
      });
      if (!isHistory && !(seat && session.game.you.includes(seat))) onUnread();
    }
    show();
    if (added.length) log.scrollTop = log.scrollHeight;
    isHistory = false;
  };
  return { receive, show };
}
