import { otherColor, stonesOf } from "../board/board.js";
import { turnOf } from "../board/position.js";
import { find, make, setText } from "../dom.js";
import { text } from "../texts.js";
import { toggle } from "../toggles.js";
import { branches, candidates, heatMap, sequence, threatSigns } from "./overlays.js";

/**
 * @import { Color } from "../board/board.js"
 * @import { Analyst } from "./analyst.js"
 * @import { Line } from "./overlays.js"
 * @import { Study } from "./study.js"
 */

const PREVIEWED_MOVES = 12;

/** What the engine says of the position on the board. */
export class EnginePanel {
  /** The server's description: outcome, fouls, threats and weights. @type {any} */
  facts = {};
  /** While the player is to find a move unaided, or a review needs the engine. */
  silenced = false;
  /** @type {Line[]} */
  #lines = [];
  #depth = 0;
  #note = "";
  /** @type {string[]} */
  #win = [];
  #previewed = -1;
  #study;
  #analyst;
  #redraw;
  #isOn;
  #showsThreats;
  #showsHeat;

  /** @param {Study} study @param {Analyst} analyst @param {() => void} redraw */
  constructor(study, analyst, redraw) {
    this.#study = study;
    this.#analyst = analyst;
    this.#redraw = redraw;
    this.#isOn = toggle("engine", () => this.consult(), true);
    this.#showsThreats = toggle("threats", redraw);
    this.#showsHeat = toggle("heat", redraw);
    find("#find-win").addEventListener("click", () => this.consult("forced_win"));
  }

  /** Ask about the position now on the board. @param {string} [ask] @param {(message: any) => void} [onVerdict] */
  consult(ask = this.#isOn() && !this.silenced ? "analyse" : "describe", onVerdict = () => {}) {
    this.facts = {};
    this.#lines = [];
    this.#win = [];
    this.#depth = 0;
    this.#previewed = -1;
    this.#note = ask === "forced_win" || ask === "judge" ? text("thinking") : "";
    this.#analyst.ask(ask, { position: this.#study.position() }, (message) => {
      if (message.type === "description") this.facts = message;
      if (message.type === "analysis") ({ lines: this.#lines, depth: this.#depth } = message);
      if (message.type === "error") this.#note = message.detail;
      if (message.type === "verdict") onVerdict(message);
      if (message.type === "forced_win") this.#showWin(message.moves);
      this.#redraw();
    });
    this.#redraw();
  }

  get isOver() {
    return Boolean(this.facts.outcome);
  }

  /** @param {boolean} marksFault the board already points at a better move */
  overlays(marksFault) {
    const study = this.#study;
    const { size } = study.chapter;
    const moves = this.#lines[this.#previewed]?.moves.slice(0, PREVIEWED_MOVES) ?? this.#win;
    if (moves.length) return sequence(stonesOf(moves, study.shown(this.#turn)), size);
    if (this.silenced) return [];
    const { threats, weights } = this.facts;
    const isCrowded = marksFault || this.#showsHeat() || this.#showsThreats();
    const colors = /** @type {Color[]} */ (
      threats && this.#showsThreats() ? Object.keys(threats) : []
    );
    return [
      ...(weights && this.#showsHeat() ? heatMap(weights, size) : []),
      ...branches(study.node.children, size),
      ...(isCrowded ? [] : candidates(this.#lines, size)),
      ...colors.flatMap((color) => threatSigns(threats[color], study.shown(color), size)),
    ];
  }

  /** The heat map in figures, by point. @returns {Record<string, string>} */
  notes() {
    /** @type {[string, number[]][]} */
    const weights = Object.entries((this.#showsHeat() && this.facts.weights) || {});
    return Object.fromEntries(
      weights.map(([point, [attack, defence]]) => [
        point,
        text("weights", { point, attack, defence }),
      ]),
    );
  }

  show() {
    const study = this.#study;
    setText(find("#verdict"), this.#verdict());
    setText(find("#depth"), this.#depth ? text("depth", { depth: this.#depth }) : "");
    if (this.#lines.length) {
      const share = this.#lines[0].win_rate;
      const forBlack = study.shown(this.#turn) === "black" ? share : 1 - share;
      find("#black-share").style.width = `${100 * forBlack}%`;
    }
    this.#showLines();
    const legends = [
      this.#showsThreats() && text("threats_legend"),
      this.#showsHeat() && text("heat_legend", { color: this.#name(this.#turn) }),
    ];
    setText(find("#legend"), legends.filter(Boolean).join("\n"));
  }

  get #turn() {
    return turnOf(this.#study.position());
  }

  /** @param {Color} color */
  #name(color) {
    return text(this.#study.shown(color));
  }

  /** @param {string[]} moves */
  #showWin(moves) {
    this.#win = moves;
    this.#note = moves.length ? this.#winIn(moves.length) : text("no_forced_win");
  }

  /** @param {number} plies negative if the side to move loses */
  #winIn(plies) {
    const color = this.#name(plies > 0 ? this.#turn : otherColor(this.#turn));
    return text("wins_in", { color, moves: Math.ceil(Math.abs(plies) / 2) });
  }

  #verdict() {
    const { outcome } = this.facts;
    const [best] = this.#lines;
    if (!this.#analyst.connected) return text("reconnecting");
    if (outcome?.winner) return text("color_won", { color: this.#name(outcome.winner) });
    if (outcome) return text("drawn");
    if (this.#analyst.compiled < 1) return text("compiling");
    if (this.#note || !best)
      return this.#note || text("turn_of", { color: this.#name(this.#turn) });
    if (best.win_in) return this.#winIn(best.win_in);
    return text("win_rate", { color: this.#name(this.#turn), percent: percent(best.win_rate) });
  }

  /** Rows are kept and refilled, so that the one under the pointer stays under it. */
  #showLines() {
    const list = find("#lines");
    while (list.children.length > this.#lines.length) list.lastChild?.remove();
    this.#lines.forEach(({ moves, win_rate }, rank) => {
      const row = list.children[rank] ?? list.appendChild(this.#makeRow(rank));
      setText(find("b", row), percent(win_rate));
      setText(find("span", row), moves.join(" "));
    });
  }

  /** @param {number} rank */
  #makeRow(rank) {
    const button = make("button", "quiet", make("b", ""), make("span", ""));
    const previews = { pointerenter: rank, focus: rank, pointerleave: -1, blur: -1 };
    for (const [type, previewed] of Object.entries(previews)) {
      button.addEventListener(type, () => {
        if (this.#previewed === previewed || !this.#lines.length) return;
        this.#previewed = previewed;
        this.#redraw();
      });
    }
    button.addEventListener("click", () => this.#study.play(this.#lines[rank].moves[0]));
    return make("li", "", button);
  }
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}
