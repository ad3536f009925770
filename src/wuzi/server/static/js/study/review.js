import { svg } from "../board/drawing.js";
import { find, make, setText } from "../dom.js";
import { toast } from "../notices.js";
import { text } from "../texts.js";
import { percent } from "./engine-panel.js";

/**
 * @import { ReviewAnswer, ReviewRow } from "../messages.js"
 * @import { Analyst } from "./analyst.js"
 * @import { Study } from "./study.js"
 * @import { Node } from "./tree.js"
 */

/**
 * The review's remark, followed by the better move unless the remark already names it.
 * @param {ReviewRow} move
 */
function adviceOn({ remark, best }) {
  const namesIt = remark?.split(/\W/).includes(best);
  return remark && namesIt ? remark : `${remark} ${text("better", { move: best })}`;
}

/** The "Review" tab: the win-rate graph, the list of mistakes, and retrying a mistaken move. */
export class Review {
  /** @param {Study} study @param {Analyst} analyst @param {() => void} redraw @param {string} game */
  constructor(study, analyst, redraw, game) {
    /** @type {ReviewRow[]} */
    this._moves = [];
    /** The reviewed line, from the root. @type {Node[]} */
    this._nodes = [];
    /** The ply of the mistake that the user is retrying, or -1. */
    this._retrying = -1;
    /** The move that the server is judging. It is drawn, but added to the tree only if good. */
    this.pendingMove = "";
    this._rule = "";
    this._feedback = "";
    this._running = false;
    this._study = study;
    this._analyst = analyst;
    this._redraw = redraw;
    this._game = game;
    find("#start-review").addEventListener("click", () => this.start());
    const graph = find("#graph");
    graph.addEventListener("click", (event) => {
      const { left, width } = graph.getBoundingClientRect();
      study.goTo(this._nodes[Math.round(((event.clientX - left) / width) * this._moves.length)]);
    });
  }

  /** Whether live analysis must be off: a review is running, or the user is retrying a move. */
  get silencesEngine() {
    return this._running || this._retrying >= 0;
  }

  /** The better move, while the board shows a mistake. */
  get betterMove() {
    const move = this._moves[this._nodes.indexOf(this._study.node) - 1];
    return move?.label && this._rule === this._study.position().rule ? move.best : undefined;
  }

  start() {
    const study = this._study;
    const nodes = [study.root, ...study.root.continuation()];
    /** @type {HTMLProgressElement} */
    const progress = find("#review-progress");
    const position = study.position(nodes[nodes.length - 1]);
    const fields = { position, game: this._game, white_first: study.chapter.white_first };
    this._running = true;
    progress.value = 0;
    this._analyst.ask("review", fields, (message) => {
      this._running = message.type === "reviewing";
      progress.value = message.type === "reviewing" ? message.done : 1;
      if (message.type === "error") toast(message.detail);
      if (message.type === "review") this._setResult(nodes, position.rule, message);
      if (!this._running) study.goTo(study.node);
    });
    study.goTo(study.node);
  }

  /** Call this when the study's current node changes. Leaving the position ends a retry. */
  onNavigate() {
    const { node } = this._study;
    const start = this._nodes[this._retrying];
    if (this.pendingMove) this._feedback = "";
    this.pendingMove = "";
    if (node === start || (this._feedback && node.parent === start)) return;
    this._retrying = -1;
    this._feedback = "";
  }

  /**
   * If the user is retrying a mistake, judge `move` and return true. Otherwise return false.
   * @param {string} move
   */
  attempt(move) {
    const study = this._study;
    const start = this._nodes[this._retrying];
    if (study.node !== start) return false;
    const { best, point } = this._moves[this._retrying];
    /** @param {{good?: boolean, detail?: string}} answer a verdict, or an error */
    const conclude = ({ good, detail }) => {
      if (this.pendingMove !== move || study.node !== start) return;
      this.pendingMove = "";
      if (good) study.play(move);
      this._feedback = detail ?? text(good ? "found_better" : "not_better", { move });
      this._redraw();
    };
    this.pendingMove = move;
    this._feedback = text("thinking");
    const position = study.position();
    position.moves.push(move);
    if (move === best || move === point) conclude({ good: move === best });
    else {
      this._analyst.ask("judge", { position }, (message) => {
        if (message.type === "verdict" || message.type === "error") conclude(message);
      });
    }
    this._redraw();
    return true;
  }

  show() {
    const study = this._study;
    const line = [study.root, ...study.root.continuation()];
    const isCurrent =
      this._rule === study.position().rule && this._nodes.every((node, ply) => node === line[ply]);
    find("#start-review").hidden =
      this._running || (isCurrent && line.length === this._nodes.length);
    find("#start-review").toggleAttribute("disabled", line.length < 2);
    find("#review-progress").hidden = !this._running;
    for (const part of ["#graph", "#faults", "#coach"]) find(part).hidden = !isCurrent;
    const plies = this._nodes.indexOf(study.node);
    const move = this._moves[plies - 1];
    const hasFaults = this._moves.some(({ label }) => label);
    const advice = move?.label ? adviceOn(move) : text(hasFaults ? "choose_fault" : "flawless");
    setText(find("#coach"), this._feedback || advice);
    if (!isCurrent || plies < 0) return;
    const graph = find("#graph");
    find(".now", graph).setAttribute("d", `M${plies} 0v1`);
    graph.setAttribute("aria-valuenow", `${plies}`);
    const share = move && `${text(study.shown(move.color))} ${percent(move.win_rate)}`;
    graph.setAttribute("aria-valuetext", `${plies} ${share ?? ""}`);
  }

  /** @param {Node[]} nodes @param {string} rule @param {ReviewAnswer} review */
  _setResult(nodes, rule, { moves, puzzles }) {
    this._rule = rule;
    this._nodes = nodes;
    this._moves = moves;
    this._drawGraph();
    const faults = moves.flatMap((move, ply) => (move.label ? [this._faultRow(move, ply)] : []));
    find("#faults").replaceChildren(...faults);
    find("#new-puzzles").hidden = !puzzles;
    setText(find("#new-puzzles"), text("new_puzzles", { count: puzzles }));
  }

  /** The dark area is the win rate of the side whose stones are black on screen. */
  _drawGraph() {
    const heights = this._moves.map(({ color, win_rate }) =>
      this._study.shown(color) === "black" ? 1 - win_rate : win_rate,
    );
    const width = heights.length;
    const outline = heights.map((height, ply) => `L${ply + 1} ${height}`).join("");
    const dots = this._moves.flatMap(({ label }, ply) =>
      label ? [svg("path", { class: `fault ${label}`, d: `M${ply + 1} ${heights[ply]}h0` })] : [],
    );
    const picture = svg(
      "svg",
      { viewBox: `0 -0.06 ${width} 1.12`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { class: "area", d: `M0 2V${heights[0] ?? 0.5}${outline}V2Z` }),
      svg("path", { class: "even", d: `M0 0.5H${width}` }),
      svg("path", { class: "now" }),
      ...dots,
    );
    find("#graph").replaceChildren(picture);
    find("#graph").setAttribute("aria-valuemax", `${width}`);
  }

  /** @param {ReviewRow} move @param {number} ply */
  _faultRow({ point, color, label }, ply) {
    const study = this._study;
    const dot = make("i", `dot ${study.shown(color)}`);
    const open = make("button", "quiet", dot, `${ply + 1}. ${point} · ${text(`${label}`)}`);
    open.addEventListener("click", () => {
      this._retrying = -1;
      study.goTo(this._nodes[ply + 1]);
    });
    const retry = make("button", "quiet", text("try_again"));
    retry.addEventListener("click", () => {
      this._retrying = ply;
      this._feedback = text("find_better", { color: text(study.shown(color)) });
      study.goTo(this._nodes[ply]);
    });
    return make("li", `${label}`, open, retry);
  }
}
