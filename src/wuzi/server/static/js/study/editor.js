import { locate } from "../board/drawing.js";
import { pictureOf, turnOf } from "../board/position.js";
import { find } from "../dom.js";

/**
 * @import { Color, Picture } from "../board/board.js"
 * @import { Study } from "./study.js"
 */

/** The "Position" tab: stones are set freely, and become a new chapter. */
export class Editor {
  /** @type {Map<string, Color>} */
  #stones = new Map();
  /** @type {HTMLFormElement} */
  #form = find("#editor");

  /** @param {Study} study @param {() => void} redraw @param {() => void} onDone */
  constructor(study, redraw, onDone) {
    this.#form.addEventListener("change", redraw);
    find("#clear").addEventListener("click", () => {
      this.#stones.clear();
      redraw();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      onDone();
      study.addChapter({ ...this.#position(), tree: [0], comments: {}, labels: {} });
    });
  }

  /** Start from the position on the board. @param {Study} study */
  begin(study) {
    const position = study.position();
    this.#stones = new Map(pictureOf(position).stones.map(({ point, color }) => [point, color]));
    this.#field("size").value = `${position.size}`;
    this.#field("rule").value = position.rule;
    this.#field("first").value = turnOf(position);
  }

  /** A click on a stone of the chosen colour removes it. @param {string} point */
  pick(point) {
    const color = this.#tool();
    if (color && this.#stones.get(point) !== color) this.#stones.set(point, color);
    else this.#stones.delete(point);
  }

  /** @returns {Picture} */
  picture() {
    return { ...pictureOf({ ...this.#position(), moves: [] }), next: this.#tool() };
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  #tool() {
    const { value } = this.#field("tool");
    return value === "none" ? undefined : /** @type {Color} */ (value);
  }

  #position() {
    const size = Number(this.#field("size").value);
    /** @param {Color} color */
    const stonesOf = (color) =>
      [...this.#stones.keys()].filter((point) => {
        const { x, y } = locate(point, size);
        return this.#stones.get(point) === color && x < size && y >= 0;
      });
    const first = /** @type {Color} */ (this.#field("first").value);
    const rule = this.#field("rule").value;
    return { size, rule, first, black: stonesOf("black"), white: stonesOf("white") };
  }
}
