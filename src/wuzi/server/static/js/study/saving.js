import { copyLink } from "../clipboard.js";
import { find, setText } from "../dom.js";
import { DraftSlot } from "../drafts.js";
import { confirmed } from "../notices.js";
import { text } from "../texts.js";
import { Uploader } from "./uploader.js";

/**
 * @import { Editor } from "./editor.js"
 * @import { Study, StudyDocument } from "./study.js"
 * @import { Stored } from "./uploader.js"
 */

// A draft that takes longer than this to write is put off until the typing stops.
const QUICK_MS = 30;
const QUIET_MS = 1000;

/** Keeps whatever the server lacks as a draft, and says in the bar above the panel how things stand. */
export class Saving {
  /** @param {Study} study @param {Editor} editor @param {string} place */
  constructor(study, editor, place) {
    this._study = study;
    this._editor = editor;
    this._slot = new DraftSlot(place);
    this._uploader = new Uploader(study, () => this._uploaded());
    /** False for a record that was only opened, and that its file still holds. */
    this._isEdited = false;
    this._isKept = true;
    this._isSlow = false;
    this._timer = 0;
    /** @type {HTMLInputElement} */
    this._title = find("#saving input");
    this._listen();
  }

  get hasUnsavedChanges() {
    return this._uploader.isBehind && this._isEdited;
  }

  /** Put this page's draft on the board, and say whether there was one. @param {boolean} [own] the stored study, if the page knows */
  restore(own) {
    const work = this._slot.found;
    if (!work) return false;
    this._study.open(work.document, work.cursor);
    this._editor.restore(work.editor);
    const stored = work.stored && { ...work.stored, own: own ?? work.stored.own };
    this._begin(stored, work.isBehind, work.isEdited, work.key);
    return true;
  }

  /** @param {StudyDocument} document @param {Stored} stored */
  openStored(document, stored) {
    this._study.open(document);
    this._begin(stored, false, false);
  }

  /** @param {StudyDocument} document */
  openFile(document) {
    this._slot.clear();
    this._study.open(document);
    this._slot.moveTo("/analysis");
    this._begin(null, true, false);
  }

  /** Call it after any change to what a draft holds. */
  keep() {
    clearTimeout(this._timer);
    this._timer = 0;
    if (this._isSlow) this._timer = setTimeout(() => this._write(), QUIET_MS);
    else this._write();
    this.show();
  }

  show() {
    const { failure, makesCopy, stored, isBehind } = this._uploader;
    setText(find("#save-state"), this._state());
    setText(find("#save"), text(makesCopy ? "save_copy" : "save"));
    find("#save-bar").classList.toggle("problem", Boolean(failure) || !this._isKept);
    find("#discard").hidden = !(isBehind || this._editor.isTouched) || this._isBeingSaved;
    find("#share").hidden = !stored;
  }

  get _isBeingSaved() {
    return this._uploader.isTrying && !this._uploader.failure;
  }

  _state() {
    const { failure, isBehind, isTrying, stored } = this._uploader;
    const unsaved = text(this._isKept ? "kept" : "not_kept");
    if (failure) return `${unsaved} ${failure.message} ${isTrying ? text("retrying") : ""}`.trim();
    if (isTrying) return text("saving");
    if (isBehind || !this._isKept) return unsaved;
    if (this._editor.isTouched) return text("stones_kept");
    return text(stored?.own ? "saved" : "unchanged");
  }

  /** @param {Stored | null} stored @param {boolean} isBehind @param {boolean} isEdited */
  _begin(stored, isBehind, isEdited, key = "") {
    this._uploader.reset(stored, isBehind, key);
    this._isEdited = isEdited;
    this._title.value = this._study.title;
    this._isSlow = false;
    this.keep();
  }

  _write() {
    clearTimeout(this._timer);
    this._timer = 0;
    const [started, study, { stored, key, isBehind }] = [
      performance.now(),
      this._study,
      this._uploader,
    ];
    if (isBehind || this._editor.isTouched) {
      const work = {
        document: study.toDocument(),
        cursor: study.cursor(),
        editor: this._editor.state(),
      };
      this._isKept = this._slot.keep({ ...work, stored, key, isBehind, isEdited: this._isEdited });
      this._isSlow = performance.now() - started > QUICK_MS;
    } else {
      this._slot.clear();
      this._isKept = true;
    }
    this.show();
  }

  _uploaded() {
    const { stored, failure } = this._uploader;
    if (stored && !failure) this._slot.moveTo(`/studies/${stored.id}`);
    this._write();
  }

  _listen() {
    const [study, uploader] = [this._study, this._uploader];
    study.addEventListener("edit", () => {
      this._isEdited = true;
      uploader.edited();
      this.keep();
    });
    this._title.addEventListener("input", () => {
      study.title = this._title.value;
      study.edited();
    });
    find("#saving").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this._editor.isTouched) this._editor.finish();
      uploader.save();
      this.keep();
    });
    find("#discard").addEventListener("click", async () => {
      if (!(await confirmed(text("confirm_discard_all")))) return;
      this._editor.restore(null);
      this._begin(null, false, false);
      location.reload();
    });
    find("#share").addEventListener("click", () =>
      copyLink(`${location.origin}/studies/${uploader.stored?.id}`),
    );
    // Another tab may delete a draft that it shares with this one, which then keeps its own.
    addEventListener(
      "storage",
      ({ newValue }) => newValue === null && this._slot.isGone && this._write(),
    );
    // Phones close a hidden page without any other event.
    document.addEventListener("visibilitychange", () => this._timer && this._write());
    addEventListener("beforeunload", (event) => {
      if (this._timer) this._write();
      const isExpectedToBeSaved = uploader.stored?.own || uploader.failure;
      if (!this.hasUnsavedChanges || (this._isKept && !isExpectedToBeSaved)) return;
      event.preventDefault();
      event.returnValue = "unsaved"; // older browsers ask only for this
    });
  }
}
