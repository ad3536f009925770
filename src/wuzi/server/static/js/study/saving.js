import { request } from "../api.js";
import { copyLink } from "../clipboard.js";
import { find, setText } from "../dom.js";
import { report } from "../notices.js";
import { text } from "../texts.js";

/** @import { Study } from "./study.js" */

const QUIET_MS = 1000;

/** A study is first saved by hand. After that, its owner's changes save themselves. */
export class Saving {
  hasUnsavedChanges = false;
  /** The stored study that changes go to. @type {{id: string, version: number} | null} */
  #own = null;
  #timer = 0;
  #queue = Promise.resolve();
  #study;
  /** @type {HTMLInputElement} */
  #title = find("#saving input");

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    study.addEventListener("edit", () => {
      this.hasUnsavedChanges = true;
      setText(find("#save-state"), this.#own ? text("saving") : "");
      clearTimeout(this.#timer);
      if (this.#own) this.#timer = setTimeout(() => this.#save(), QUIET_MS);
    });
    this.#title.addEventListener("input", () => {
      study.title = this.#title.value;
      study.edited();
    });
    find("#saving").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    find("#share").addEventListener("click", () => copyLink(location.href));
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedChanges && this.#own) event.preventDefault();
    });
  }

  /** Call it when the study holds another document. @param {{id: string, version: number, own: boolean}} [stored] */
  opened(stored) {
    clearTimeout(this.#timer);
    this.hasUnsavedChanges = false;
    this.#title.value = this.#study.title;
    this.#own = stored?.own ? stored : null;
    find("#share").hidden = !stored;
    setText(find("#save"), text(stored && !stored.own ? "save_copy" : "save"));
    setText(find("#save-state"), "");
  }

  /** One save at a time, since each needs the version that the last one made. */
  #save() {
    this.#queue = this.#queue.then(async () => {
      const own = this.#own;
      const { chapters } = this.#study;
      const path = own ? `/files/studies/${own.id}?version=${own.version}` : "/files/studies";
      this.hasUnsavedChanges = false;
      try {
        const stored = await request(own ? "PUT" : "POST", path, this.#study.toDocument());
        if (chapters !== this.#study.chapters) return;
        this.#own = stored;
        history.replaceState(null, "", `/studies/${stored.id}`);
        find("#share").hidden = false;
        setText(find("#save"), text("save"));
        if (this.hasUnsavedChanges) this.#study.edited();
        else setText(find("#save-state"), text("saved"));
      } catch (error) {
        this.#failed(error);
      }
    });
  }

  /** @param {any} error */
  #failed(error) {
    this.hasUnsavedChanges = true;
    setText(find("#save-state"), error.message);
    report(error);
    if (![403, 404, 409].includes(error.status)) return;
    this.#own = null;
    setText(find("#save"), text("save_copy"));
  }
}
