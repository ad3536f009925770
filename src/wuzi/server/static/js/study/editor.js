import { locate } from "../board/drawing.js";
import { pictureOf, turnOf } from "../board/position.js";
import { find } from "../dom.js";

/**
 * @import { Color, Picture } from "../board/board.js"
 * @import { Study } from "./study.js"
 */

/** The "Position" tab: stones are set freely, and become a new chapter. */
export class Editor {
  /** @param {Study} study @param {() => void} redraw @param {() => void} onDone */
  constructor(study, redraw, onDone) {
    /** @type {Map<string, Color>} */
    this._stones = new Map();
    /** @type {HTMLFormElement} */
    this._form = find("#editor");
    this._form.addEventListener("change", redraw);
    find("#clear").addEventListener("click", () => {
      this._stones.clear();
      redraw();
    });
    this._form.addEventListener("submit", (event) => {
      event.preventDefault();
      onDone();
      study.addChapter({ ...this._position(), tree: [0], comments: {}, labels: {} });
    });
  }

  /** Start from the position on the board. @param {Study} study */
  begin(study) {
    const position = study.position();
    this._stones = new Map(pictureOf(position).stones.map(({ point, color }) => [point, color]));
    this._field("size").value = `${position.size}`;
    this._field("rule").value = position.rule;
    this._field("first").value = turnOf(position);
  }

  /** A click on a stone of the chosen colour removes it. @param {string} point */
  pick(point) {
    const color = this._tool();
    if (color && this._stones.get(point) !== color) this._stones.set(point, color);
    else this._stones.delete(point);
  }

  /** @returns {Picture} */
  picture() {
    return { ...pictureOf({ ...this._position(), moves: [] }), next: this._tool() };
  }

  /** @param {string} name */
  _field(name) {
    return /** @type {HTMLInputElement} */ (this._form.elements.namedItem(name));
  }

  _tool() {
    const { value } = this._field("tool");
    return value === "none" ? undefined : /** @type {Color} */ (value);
  }

  _position() {
    const size = Number(this._field("size").value);
    /** @param {Color} color */
    const stonesOf = (color) =>
      [...this._stones.keys()].filter((point) => {
        const { x, y } = locate(point, size);
        return this._stones.get(point) === color && x < size && y >= 0;
      });
    const first = /** @type {Color} */ (this._field("first").value);
    const rule = this._field("rule").value;
    return { size, rule, first, black: stonesOf("black"), white: stonesOf("white") };
  }
}
