import { postAsPlayer } from "./api.js";
import { Board, otherColor } from "./board/board.js";
import { explainFouls, pictureOf, turnOf } from "./board/position.js";
import { find, setText } from "./dom.js";
import { report, toast } from "./notices.js";
import { playStone } from "./sound.js";
import { text } from "./texts.js";

const puzzle = JSON.parse(find("#puzzle").textContent);
const board = Board.at("#board");
const START = {
  /** @type {string[]} */
  moves: [],
  /** @type {string[]} */
  line: [],
  forbidden: puzzle.forbidden,
  hint: "",
  verdict: "start",
  advice: text("start_advice"),
};
let state = START;

/** @param {string[]} moves since the puzzle's start */
function shownTurn(moves) {
  const turn = turnOf({ ...puzzle.position, moves: [...puzzle.position.moves, ...moves] });
  return puzzle.white_first ? otherColor(turn) : turn;
}

/** @param {Partial<typeof START>} [change] */
function show(change) {
  state = { ...state, ...change };
  const position = { ...puzzle.position, moves: [...puzzle.position.moves, ...state.moves] };
  const open = state.moves.length % 2 === 0;
  board.show({
    ...pictureOf(position, puzzle.white_first),
    line: state.line,
    hint: state.hint,
    fouls: open ? explainFouls(state.forbidden) : {},
    next: open ? shownTurn(state.moves) : undefined,
  });
  setText(find("#headline"), text(state.verdict));
  setText(find("#advice"), board.aimed ? text("tap_again", { point: board.aimed }) : state.advice);
  find("#hint").toggleAttribute("disabled", !open);
}

/** @param {string} move */
async function play(move) {
  const before = state;
  const moves = [...state.moves, move];
  show({ moves, hint: "", advice: text("thinking") });
  if (localStorage.getItem("mute") !== "true") playStone();
  const answer = await postAsPlayer(`/puzzles/${puzzle.id}/move`, { moves }).catch(report);
  if (state.moves !== moves) return; // restarted meanwhile
  const { verdict, reply, forbidden, line } = answer ?? {};
  if (verdict === "solved") {
    show({ verdict, line, advice: "" });
  } else if (verdict === "right") {
    const color = text(shownTurn(moves));
    const advice = text("played", { color, point: reply });
    show({ verdict, forbidden, moves: [...moves, reply], advice });
  } else {
    const advice = reply ? text("wrong_advice", { move, reply }) : before.advice;
    show({ ...before, verdict: verdict ?? before.verdict, advice });
  }
}

board.onAim = show;
board.onPick = (point) => {
  if (state.moves.length % 2) return;
  if (state.forbidden[point]) toast(text(state.forbidden[point], { point }));
  else play(point);
};
find("#restart").addEventListener("click", () => show(START));
find("#hint").addEventListener("click", async () => {
  const { moves } = state;
  const answer = await postAsPlayer(`/puzzles/${puzzle.id}/hint`, { moves }).catch(report);
  if (!answer || state.moves !== moves) return;
  show({ hint: answer.hint, advice: text("hint", { move: answer.hint }) });
});
show();
