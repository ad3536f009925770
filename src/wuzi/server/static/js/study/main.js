import { beSomebody, request } from "../api.js";
import { Board } from "../board/board.js";
import { explainFouls, pictureOf, turnOf } from "../board/position.js";
import { find, findAll } from "../dom.js";
import { report, toast } from "../notices.js";
import { text } from "../texts.js";
import { toggle } from "../toggles.js";
import { Analyst } from "./analyst.js";
import { Editor } from "./editor.js";
import { EnginePanel } from "./engine-panel.js";
import { handleFiles } from "./files.js";
import { showMoveTree } from "./move-tree.js";
import { Review } from "./review.js";
import { Saving } from "./saving.js";
import { Study } from "./study.js";

const source = JSON.parse(find("#source").textContent);
const board = Board.at("#board");
const study = new Study();
const analyst = new Analyst();
const engine = new EnginePanel(study, analyst, draw);
const review = new Review(study, analyst, engine, source.game);
const editor = new Editor(study, draw, () => showTab("moves"));
const saving = new Saving(study);
const numbered = toggle("numbers", draw);
/** @type {HTMLFormElement} */
const tabs = find("#tabs");
const tab = /** @type {RadioNodeList} */ (tabs.elements.namedItem("tab"));

/** @param {string} name */
function showTab(name) {
  tab.value = name;
  for (const pane of findAll("[data-tab]")) pane.hidden = pane.dataset.tab !== name;
  if (name === "position") editor.begin(study);
  draw();
}

function picture() {
  const position = study.position();
  const hint = tab.value === "review" ? review.betterMove : undefined;
  return {
    ...pictureOf(position, study.chapter.white_first),
    numbered: numbered(),
    line: engine.facts.outcome?.line,
    fouls: explainFouls(engine.facts.forbidden),
    notes: engine.notes(),
    overlays: engine.overlays(Boolean(hint)),
    hint,
    next: engine.isOver ? undefined : study.shown(turnOf(position)),
  };
}

function draw() {
  board.show(tab.value === "position" ? editor.picture() : picture());
  engine.show();
  review.show();
}

/** @param {string} point */
function objection(point) {
  const { stones, fouls } = picture();
  if (stones.some((stone) => stone.point === point)) return text("taken", { point });
  if (study.node.children.some(({ move }) => move === point)) return "";
  return engine.isOver ? text("over") : fouls[point];
}

board.onPick = (point) => {
  if (tab.value === "position") {
    editor.pick(point);
    draw();
  } else if (objection(point)) {
    toast(objection(point));
  } else if (!review.attempt(point)) {
    study.play(point);
  }
};
analyst.onStatus = draw;
tabs.addEventListener("change", () => showTab(tab.value));
showMoveTree(study);
study.addEventListener("move", () => {
  review.follow();
  engine.silenced = review.needsQuiet;
  engine.consult();
  const plies = study.node.path().length;
  const played = { color: text(study.shownAtPly(plies + 1)), point: study.node.move };
  find("#announcer").textContent = plies ? text("played", played) : "";
});

async function start() {
  study.open(source.document);
  try {
    await beSomebody();
    analyst.connect();
    if (source.study) {
      const { document, version } = await request("GET", `/files/studies/${source.study}`);
      study.open(document);
      saving.opened({ id: source.study, version, own: source.own });
    }
  } catch (error) {
    report(error);
  }
  handleFiles(study, saving, () => showTab("moves"));
  showTab(source.game ? "review" : "moves");
  if (source.game && study.root.children.length) review.start();
}

start();
