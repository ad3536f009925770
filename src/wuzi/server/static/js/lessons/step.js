// One step of a lesson. The server judges each answer, and sends the scene to show next.
import { postAsPlayer } from "../api.js";
import { Board } from "../board/board.js";
import { at, circle } from "../board/drawing.js";
import { marksOf } from "../board/marks.js";
import { explainFouls, pictureOf, turnOf } from "../board/position.js";
import { find, findAll, setText } from "../dom.js";
import { report, toast } from "../notices.js";
import { playStone } from "../sound.js";
import { text } from "../texts.js";

/** @import { Scene } from "../messages.js" */

// Learners should see their own stone land before the reply does.
const REPLY_DELAY_MS = 400;

/** @type {{address: string, places_stones: boolean, scene: Scene}} */
const step = JSON.parse(find("#step").textContent);
const board = Board.at("#board");
const colorButtons = findAll("[data-color]");
const START = {
  scene: step.scene,
  /** @type {string[]} the right answers so far */
  answers: [],
  /** How often the hint was asked for in this scene. */
  hints: 0,
  /** An answer that is being judged. */
  sent: "",
  /** @type {Scene | null} why the last answer was wrong, until the learner tries again */
  refutation: null,
};
let state = START;

/** The first hint shows the stones to look at, if there are any, and the next one the answer. */
function shownHint() {
  const { hint } = state.scene;
  if (!hint || !state.hints || state.refutation || state.sent) return {};
  if (state.hints === 1 && hint.rings.length) {
    return { rings: hint.rings, words: text("look_at", { points: hint.rings.join(", ") }) };
  }
  const move = colorButtons.length ? text(hint.answer) : hint.answer;
  const point = colorButtons.length ? undefined : hint.answer;
  return {
    rings: hint.rings.length ? hint.rings : undefined,
    point,
    words: text("hint", { move }),
  };
}

/** @param {Scene} scene */
function drawBoard(scene) {
  const { size } = scene.position;
  const sent = state.sent && step.places_stones ? [state.sent] : [];
  const position = { ...scene.position, moves: [...scene.position.moves, ...sent] };
  const { rings = scene.rings, point } = shownHint();
  const isOpen = scene.state !== "done" && !state.sent && !colorButtons.length;
  const fouls = explainFouls(scene.forbidden);
  board.show({
    ...pictureOf(position),
    line: scene.line,
    hint: point,
    numbered: scene.state !== "playing" && position.moves.length > 1,
    // The crosses are not given as `fouls`, because White may play on those points.
    notes: sent.length ? {} : fouls,
    overlays: [
      ...rings.map((each) => at(each, size, circle("ring", 0.48))),
      ...marksOf({ size, stones: [], fouls: sent.length ? {} : fouls }),
    ],
    next: isOpen ? turnOf(state.scene.position) : undefined,
  });
}

/** @param {Scene} scene */
function adviceFor(scene) {
  if (board.aimed) return text("tap_again", { point: board.aimed });
  const color = text(turnOf(scene.position));
  const remark = scene.remark || text(colorButtons.length ? "turn_of" : "you_play", { color });
  const left = scene.moves_left ? text("moves_left", { count: scene.moves_left }) : "";
  return shownHint().words ?? [remark, scene.advice, left].filter(Boolean).join(" ");
}

/** @param {Partial<typeof START>} [change] */
function show(change) {
  state = { ...state, ...change };
  const scene = state.refutation ?? state.scene;
  const playing = state.answers.length ? "right" : "your_turn";
  drawBoard(scene);
  setText(find("#headline"), text(scene.state === "playing" ? playing : scene.state));
  setText(find("#advice"), adviceFor(scene));
  for (const group of findAll("[data-state]")) group.hidden = group.dataset.state !== scene.state;
  find("#restart").hidden = !state.answers.length;
  if (scene.state === "done") find('[aria-current="step"]').classList.add("won");
}

/** @param {string} given a point or a colour */
async function answer(given) {
  if (state.sent) return;
  const answers = [...state.answers, given];
  show({ sent: given });
  if (step.places_stones && localStorage.getItem("mute") !== "true") playStone();
  const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
  /** @type {Scene | undefined} */
  const scene = await postAsPlayer(step.address, { answers }).catch(report);
  if (scene && scene.position.moves.length > 1) await pause;
  if (!scene) return show({ sent: "" });
  if (scene.state === "wrong") show({ sent: "", refutation: scene });
  else show({ sent: "", hints: 0, answers, scene });
  // The keyboard goes on from here with Enter alone.
  if (scene.state !== "playing") {
    find(`[data-state="${scene.state}"] .primary`).focus({ preventScroll: true });
  }
}

/** Go back, and hand the focus on from the button that is about to be hidden. @param {Partial<typeof START>} change */
function goBack(change) {
  if (state.sent) return;
  show(change);
  (colorButtons[0] ?? find('[tabindex="0"]', board)).focus({ preventScroll: true });
}

board.onAim = show;
board.onPick = (point) => {
  const { scene, refutation } = state;
  if (refutation) show({ refutation: null });
  if (scene.state === "done" || colorButtons.length) return;
  const isTaken = pictureOf(scene.position).stones.some((each) => each.point === point);
  if (isTaken) toast(text("taken", { point }));
  else answer(point);
};
for (const button of colorButtons) {
  button.addEventListener("click", () => answer(String(button.dataset.color)));
}
find("#hint").addEventListener("click", () => show({ hints: state.hints + 1 }));
find("#retry").addEventListener("click", () => goBack({ refutation: null }));
find("#restart").addEventListener("click", () => goBack(START));
// An address without a step would show the next one after a reload, or a change of language.
history.replaceState(null, "", step.address);
show();
