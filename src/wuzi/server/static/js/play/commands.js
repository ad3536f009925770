// The row of buttons under the move list.
import { find } from "../dom.js";
import { confirmed } from "../notices.js";
import { text } from "../texts.js";
import { can, isOwnTurn, sideName } from "./game.js";

/**
 * @import { Game } from "./game.js"
 * @import { Session } from "./session.js"
 */

/** @param {Session} session */
export function wireCommands(session) {
  for (const type of ["undo", "draw", "restart", "abort", "resign"]) {
    find(`#${type}`).addEventListener("click", async () => {
      const question = questionBefore(type, session.game);
      if (!question || (await confirmed(question))) session.send(type);
    });
  }
}

/** @param {string} type @param {Game} game */
function questionBefore(type, game) {
  const { opponent } = game.setup;
  if (type === "restart" && opponent !== "friend") return text("confirm_restart");
  if (type !== "resign") return "";
  if (opponent !== "local" || !game.to_act) return text("confirm_resign");
  return text("confirm_resign_for", { color: sideName(game, game.to_act) });
}

/** @param {Game} game */
export function showCommands(game) {
  const online = game.setup.opponent === "friend";
  const shown = {
    undo: true,
    hint: !online,
    draw: online,
    restart: true,
    abort: can(game, "abort"),
    resign: !can(game, "abort"),
  };
  for (const [id, isShown] of Object.entries(shown)) {
    /** @type {HTMLButtonElement} */
    const button = find(`#${id}`);
    button.hidden = !(isShown && game.you.length);
    button.disabled = !(id === "hint" ? isOwnTurn(game) : can(game, id));
  }
}
