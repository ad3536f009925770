import { request } from "../api.js";
import { copyLink } from "../clipboard.js";
import { find, setText } from "../dom.js";
import { report } from "../notices.js";
import { text } from "../texts.js";

/** @import { Study } from "./study.js" */

const QUIET_MS = 1000;

/** A study is first saved by hand. After that, its owner's changes save themselves. */
export class Saving {
  /** @param {Study} study */
  constructor(study) {
    this.hasUnsavedChanges = false;
    /** The stored study that changes go to. @type {{id: string, version: number} | null} */
    this._own = null;
    this._timer = 0;
    this._queue = Promise.resolve();
    /** @type {HTMLInputElement} */
    this._title = find("#saving input");
    this._study = study;
    study.addEventListener("edit", () => {
      this.hasUnsavedChanges = true;
      setText(find("#save-state"), this._own ? text("saving") : "");
      clearTimeout(this._timer);
      if (this._own) this._timer = setTimeout(() => this._save(), QUIET_MS);
    });
    this._title.addEventListener("input", () => {
      study.title = this._title.value;
      study.edited();
    });
    find("#saving").addEventListener("submit", (event) => {
      event.preventDefault();
      this._save();
    });
    find("#share").addEventListener("click", () => copyLink(location.href));
    addEventListener("beforeunload", (event) => {
      if (!(this.hasUnsavedChanges && this._own)) return;
      event.preventDefault();
      event.returnValue = true; // Chrome before 119 asks only for this
    });
  }

  /** Call it when the study holds another document. @param {{id: string, version: number, own: boolean}} [stored] */
  opened(stored) {
    clearTimeout(this._timer);
    this.hasUnsavedChanges = false;
    this._title.value = this._study.title;
    this._own = stored?.own ? stored : null;
    find("#share").hidden = !stored;
    setText(find("#save"), text(stored && !stored.own ? "save_copy" : "save"));
    setText(find("#save-state"), "");
  }

  /** One save at a time, since each needs the version that the last one made. */
  _save() {
    this._queue = this._queue.then(async () => {
      const own = this._own;
      const { chapters } = this._study;
      const path = own ? `/files/studies/${own.id}?version=${own.version}` : "/files/studies";
      this.hasUnsavedChanges = false;
      try {
        const stored = await request(own ? "PUT" : "POST", path, this._study.toDocument());
        if (chapters !== this._study.chapters) return;
        this._own = stored;
        history.replaceState(null, "", `/studies/${stored.id}`);
        find("#share").hidden = false;
        setText(find("#save"), text("save"));
        if (this.hasUnsavedChanges) this._study.edited();
        else setText(find("#save-state"), text("saved"));
      } catch (error) {
        this._failed(error);
      }
    });
  }

  /** @param {any} error */
  _failed(error) {
    this.hasUnsavedChanges = true;
    setText(find("#save-state"), error.message);
    report(error);
    if (![403, 404, 409].includes(error.status)) return;
    this._own = null;
    setText(find("#save"), text("save_copy"));
  }
}
