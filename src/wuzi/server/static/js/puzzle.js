import { postAsPlayer } from "./api.js";
import { Board, otherColor } from "./board/board.js";
import { locate, svg } from "./board/drawing.js";
import { explainFouls, pictureOf, turnOf } from "./board/position.js";
import { find, findAll, setText } from "./dom.js";
import { report, toast } from "./notices.js";
import { playStone } from "./sound.js";
import { text } from "./texts.js";

const puzzle = JSON.parse(find("#puzzle").textContent);
const board = Board.at("#board");
const START = {
  /** @type {string[]} since the puzzle's start */
  moves: [],
  /** @type {string[]} a wrong move, and the moves that follow it */
  refutation: [],
  /** @type {string[]} */
  line: [],
  /** @type {Record<string, string>} */
  forbidden: puzzle.forbidden,
  /** @type {string[] | undefined} two corners, from the first step of a hint */
  area: undefined,
  hint: "",
  verdict: "start",
  advice: text("start_advice"),
};
let state = START;
/** What "Try again" goes back to. */
let beforeMistake = START;

/** @param {string[]} moves since the puzzle's start */
function positionAfter(moves) {
  return { ...puzzle.position, moves: [...puzzle.position.moves, ...moves] };
}

const solver = puzzle.white_first ? otherColor(turnOf(puzzle.position)) : turnOf(puzzle.position);
const opponent = text(otherColor(solver));

function isOpen() {
  return state.moves.length % 2 === 0 && !state.refutation.length;
}

/** @param {string[]} corners the bottom left and the top right */
function square(corners) {
  const [from, to] = corners.map((point) => locate(point, puzzle.position.size));
  const side = to.x - from.x + 1;
  const box = { x: from.x - 0.5, y: to.y - 0.5, width: side, height: side, rx: 0.3 };
  return svg("rect", { class: "area", ...box });
}

function showBoard() {
  const { moves, refutation, line, hint, area, forbidden } = state;
  const picture = pictureOf(positionAfter([...moves, ...refutation]), puzzle.white_first);
  board.show({
    ...picture,
    stones: picture.stones.map((each) => ({ ...each, number: refutation.indexOf(each.point) + 1 })),
    numbered: refutation.length > 0,
    line,
    hint,
    overlays: area?.length && !hint ? [square(area)] : [],
    fouls: explainFouls(forbidden),
    next: isOpen() ? solver : undefined,
  });
}

/** @param {Partial<typeof START>} [change] */
function show(change) {
  state = { ...state, ...change };
  showBoard();
  setText(find("#headline"), text(state.verdict));
  setText(find("#advice"), board.aimed ? text("tap_again", { point: board.aimed }) : state.advice);
  setText(find("#hint span"), text(state.area ? "second_hint" : "first_hint"));
  find("#hint").toggleAttribute("disabled", !isOpen());
  find("#onward").hidden = !state.refutation.length;
  find("#next").classList.toggle("ready", state.verdict === "solved");
  for (const lessons of findAll("#lessons")) lessons.hidden = state.verdict !== "solved";
}

/** @param {{rating: number, provisional: boolean, change?: number}} standing */
function showRating({ rating, provisional, change }) {
  setText(find("#rating"), `${rating}${provisional ? "?" : ""}`);
  if (change) setText(find("#change"), change > 0 ? `+${change}` : `−${-change}`);
}

/** @param {"move" | "hint"} route @param {object} body */
async function ask(route, body) {
  const answer = await postAsPlayer(`/puzzles/${puzzle.id}/${route}`, body).catch(report);
  if (answer?.standing) showRating(answer.standing);
  return answer;
}

/** @param {string} move */
async function play(move) {
  const before = state;
  const moves = [...state.moves, move];
  show({ moves, hint: "", area: undefined, forbidden: {}, advice: text("thinking") });
  if (localStorage.getItem("mute") !== "true") playStone();
  const answer = await ask("move", { moves });
  if (state.moves !== moves) return; // restarted meanwhile
  const { verdict, why, reply, refutation, forbidden, line } = answer ?? {};
  const facts = { move, reply, color: opponent, point: Object.keys(forbidden ?? {})[0] };
  if (verdict === "right") {
    const advice = text("played", { color: opponent, point: reply });
    show({ verdict, forbidden, moves: [...moves, reply], advice });
  } else if (verdict === "solved") {
    show({ verdict, forbidden, line, advice: text(`why_${why}`, facts) });
  } else if (refutation?.length) {
    beforeMistake = before;
    const advice = text(`why_${why}`, facts);
    show({
      verdict,
      forbidden,
      line,
      advice,
      moves: before.moves,
      refutation: [move, ...refutation],
    });
  } else if (verdict === "unproven") {
    show({ ...before, verdict, advice: text("unproven_advice", facts) });
  } else {
    show(before);
  }
}

async function giveHint() {
  const { moves, area } = state;
  const answer = await ask("hint", { moves, step: area ? 2 : 1 });
  if (!answer || state.moves !== moves || !isOpen()) return;
  if (answer.hint) {
    show({ hint: answer.hint, advice: text("hint", { move: answer.hint }) });
  } else {
    const [from, to] = answer.area;
    const where = from ? text("area", { from, to }) : "";
    show({ area: answer.area, advice: `${text(`clue_${answer.clue}`)} ${where}` });
  }
}

board.onAim = show;
board.onPick = (point) => {
  if (!isOpen()) return;
  const { stones } = pictureOf(positionAfter(state.moves));
  if (state.forbidden[point]) toast(text(state.forbidden[point], { point }));
  else if (stones.some((each) => each.point === point)) toast(text("taken", { point }));
  else play(point);
};
find("#hint").addEventListener("click", giveHint);
find("#restart").addEventListener("click", () => show(START));
find("#retry").addEventListener("click", () => {
  show(beforeMistake);
  // The button has gone, and would take a keyboard user's place with it.
  find('#board [tabindex="0"]').focus({ preventScroll: true });
});
showRating(puzzle.standing);
show();
