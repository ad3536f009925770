// Opens records (chosen, dropped, pasted or typed), downloads them, and starts a game against the
// computer from the current position.
import { download, request, sendFile } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";
import { confirmed, report } from "../notices.js";
import { text } from "../texts.js";

/**
 * @import { Saving } from "./saving.js"
 * @import { Study } from "./study.js"
 */

/** @param {Study} study @param {Saving} saving @param {() => void} onOpened */
export function handleFiles(study, saving, onOpened) {
  /** @type {AbortController | null} */
  let reading = null;

  /**
   * Aborts the previous upload, which also stops the server reading that file.
   * @param {AbortController | null} controller
   */
  function setReading(controller) {
    reading?.abort();
    reading = controller;
    find("#opening").hidden = !controller;
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const controller = new AbortController();
    setReading(controller);
    const document = await sendFile("/files/read", file, {}, { controller }).catch((error) => {
      if (reading === controller) report(error);
    });
    if (reading !== controller) return;
    setReading(null);
    if (!document) return;
    if (saving.hasUnsavedChanges && !(await confirmed(text("confirm_discard")))) return;
    saving.openFile(document);
    onOpened();
  }

  find("#opening button").addEventListener("click", () => setReading(null));

  /** @param {DataTransfer | null} data */
  function fileIn(data) {
    const pasted = data?.getData("text");
    return data?.files[0] ?? (pasted ? new File([pasted], "") : undefined);
  }

  /** @param {Event} event */
  const isInField = (event) => /** @type {Element} */ (event.target).closest("input, textarea");

  /** @type {HTMLInputElement} */
  const chooser = find("#open");
  chooser.addEventListener("change", () =>
    open(chooser.files?.[0]).then(() => (chooser.value = "")),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isInField(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(fileIn(event.dataTransfer));
  });
  addEventListener("paste", (event) => {
    // Text fields keep their normal paste, except the one for typed moves: it has a single line,
    // and would lose a pasted record's line breaks.
    if (isInField(event) && event.target !== find("#typing input")) return;
    event.preventDefault();
    open(fileIn(event.clipboardData));
  });
  onSubmit(find("#typing"), ({ moves }) => open(new File([moves], "")));

  onSubmit(find("#export"), ({ to }) => {
    const document = to === "sgf" ? study.toDocument() : study.lineDocument();
    const name = `${study.title || "wuzi"}.${to === "moves" ? "txt" : to}`;
    return download(`/files/write?to=${to}`, document, name).catch(report);
  });
  onSubmit(find("#play-on"), async ({ level }) => {
    const settings = { level, position: study.position(), white_first: study.chapter.white_first };
    const game = await request("POST", "/games/from-position", settings).catch(report);
    return game && `/games/${game.id}`;
  });
}
