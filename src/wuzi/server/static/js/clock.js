import { setText } from "./dom.js";

const LOW_SECONDS = 10;
const TICK_MS = 100;

/** @param {number} seconds */
function format(seconds) {
  const whole = Math.floor(seconds);
  const clock = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < LOW_SECONDS ? `${clock}.${Math.floor((seconds % 1) * 10)}` : clock;
}

/** Shows a player's time. Only the server's clock decides anything. */
export class Clock extends HTMLElement {
  constructor() {
    super();
    this._timer = 0;
  }

  /**
   * @param {number} seconds
   * @param {number | null} since the `performance.now()` at which `seconds` were left, or null if
   * stopped
   */
  set(seconds, since) {
    const tick = () => {
      const left = Math.max(seconds - (since === null ? 0 : performance.now() - since) / 1000, 0);
      setText(this, format(left));
      this.classList.toggle("low", left < LOW_SECONDS);
    };
    clearInterval(this._timer);
    this.classList.toggle("running", since !== null);
    if (since !== null) this._timer = setInterval(tick, TICK_MS);
    tick();
  }
}

customElements.define("wuzi-clock", Clock);
