// Work on the analysis board that the server does not have yet. It is kept in localStorage, so that
// it survives a reload, a login and a server outage.

const PREFIX = "draft ";

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} account the owner; empty for a guest, whose drafts go to whoever logs in next
 * @property {string} place the page on which it was begun
 * @property {number} time
 * @property {any} work
 */

function account() {
  return document.body.dataset.account ?? "";
}

/** The drafts that this visitor may see, newest first. @returns {Draft[]} */
export function drafts() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(String(localStorage.getItem(key))))
    .filter((draft) => ["", account()].includes(draft.account))
    .sort((one, other) => other.time - one.time);
}

/** @param {string} id */
export function deleteDraft(id) {
  localStorage.removeItem(PREFIX + id);
}

/** A guest's drafts go to the account that they log in to, as their games do. */
export function adoptGuestDrafts() {
  if (!account()) return;
  for (const draft of drafts().filter((each) => !each.account)) {
    store(draft.id, JSON.stringify({ ...draft, account: account() }));
  }
}

/** Returns false if localStorage is full. @param {string} id @param {string} draft */
function store(id, draft) {
  try {
    localStorage.setItem(PREFIX + id, draft);
    return true;
  } catch {
    return false;
  }
}

function newId() {
  return Math.random().toString(36).slice(2);
}

/** One tab's draft. It never overwrites or deletes what another tab has written. */
export class DraftSlot {
  /**
   * Opens the draft whose id is in the URL's fragment, or else the one that this tab had before a
   * reload, or else the newest one from the same page. `#new` matches no id, so it starts afresh.
   * @param {string} place
   */
  constructor(place) {
    const wanted = location.hash.slice(1) || history.state?.draft;
    const found = drafts().find((draft) => (wanted ? draft.id === wanted : draft.place === place));
    this.place = found?.place ?? place;
    this.found = found?.work;
    this._id = found?.id ?? newId();
    this._time = found?.time ?? 0;
    this._lastSeen = this._read();
    this.moveTo(this.place, location.pathname);
  }

  /** @param {string} place @param {string} [path] for the address bar */
  moveTo(place, path = place) {
    this.place = place;
    history.replaceState({ draft: this._id }, "", path);
  }

  /** Write the draft. Returns false if localStorage is full. @param {object} work */
  keep(work) {
    // Another tab has changed or deleted the draft, so continue under a new id.
    if (this._read() !== this._lastSeen) {
      this._id = newId();
      this._lastSeen = null;
      this.moveTo(this.place, location.pathname);
    }
    const { _id: id, place } = this;
    const rest = JSON.stringify({ id, account: account(), place, work }).slice(1);
    // Skip an unchanged draft: a new timestamp would look like a conflict to other tabs.
    if (this._lastSeen === `{"time":${this._time},${rest}`) return true;
    this._time = Date.now();
    const draft = `{"time":${this._time},${rest}`;
    if (!store(id, draft)) return false;
    this._lastSeen = draft;
    return true;
  }

  get isGone() {
    return this._lastSeen !== null && this._read() === null;
  }

  clear() {
    if (this._read() === this._lastSeen) deleteDraft(this._id);
    this._lastSeen = null;
  }

  _read() {
    return localStorage.getItem(PREFIX + this._id);
  }
}
