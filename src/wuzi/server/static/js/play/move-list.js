import { find, findAll, make } from "../dom.js";
import { text } from "../texts.js";
import { colorOfPly, shownColor } from "./game.js";

/** @import { Game } from "./game.js" */

/** The moves of a game, and how many of them the board shows. */
export class MoveList {
  #list = find("#moves");
  #listed = "";
  #total = 0;
  /** Null follows the game. @type {number | null} */
  #stoppedAt = null;
  #onStep;

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    /** @type {[string, string, () => number][]} */
    const steps = [
      ["#to-first", "Home", () => 0],
      ["#to-previous", "ArrowLeft", () => this.plies - 1],
      ["#to-next", "ArrowRight", () => this.plies + 1],
      ["#to-last", "End", () => this.#total],
    ];
    for (const [button, key, target] of steps) {
      find(button).addEventListener("click", () => this.goTo(target()));
      addEventListener("keydown", (event) => {
        const taken = event.defaultPrevented || event.target instanceof HTMLInputElement;
        if (event.key !== key || taken || event.altKey || event.metaKey) return;
        event.preventDefault();
        this.goTo(target());
      });
    }
  }

  get plies() {
    return this.#stoppedAt ?? this.#total;
  }

  get atEnd() {
    return this.#stoppedAt === null;
  }

  /** @param {number} plies */
  goTo(plies) {
    this.#stoppedAt = plies >= this.#total ? null : Math.max(plies, 0);
    this.#onStep();
  }

  /** @param {Game} game */
  show(game) {
    if (game.moves.join() !== this.#listed) {
      this.#listed = game.moves.join();
      this.#total = game.moves.length;
      // A player must see a new move. A spectator may go on looking back.
      if (game.you.length || this.plies >= this.#total) this.#stoppedAt = null;
      this.#list.replaceChildren(...game.moves.map((_, ply) => this.#entry(game, ply)));
    }
    const [marked] = findAll("[aria-current]", this.#list);
    const current = findAll("button", this.#list)[this.plies - 1];
    if (marked === current) return;
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
  }

  /** @param {Game} game @param {number} ply */
  #entry(game, ply) {
    const move = game.moves[ply];
    const button = make(
      "button",
      "quiet",
      make("small", "", `${ply + 1} `),
      make("i", `dot ${shownColor(game, colorOfPly(game, ply))}`),
      move === "pass" ? text("pass") : move,
    );
    button.addEventListener("click", () => this.goTo(ply + 1));
    return make("li", "", button);
  }
}
