import { listen } from "../socket.js";

/** @import { Messages, Question } from "../messages.js" */

const OWN_SLOTS = ["review", "judge"];

/**
 * Sends questions to the server's engine over a WebSocket. There are three slots: "review", "judge"
 * and one for all other questions. A new question replaces the one in its slot, and later answers
 * to the old one are dropped.
 */
export class Analyst {
  constructor() {
    this.compiled = 1;
    this.connected = true;
    this.onStatus = () => {};
    /** @type {Map<string, {question: {id: number}, onAnswer: (message: Messages["analysis"]) => void}>} */
    this._pending = new Map();
    this._lastId = 0;
    /** @type {(message: object) => void} */
    this._send = () => {};
  }

  connect() {
    let wasConnected = false;
    this._send = listen(
      "/analysis/live",
      (/** @type {Messages["analysis"]} */ message) => {
        if (message.type === "engine" && message.compiled !== this.compiled) {
          this.compiled = message.compiled;
          this.onStatus();
        }
        for (const [slot, { question, onAnswer }] of this._pending) {
          if (message.type === "engine" || question.id !== message.id) continue;
          // A question that has had its last answer must not be asked again on reconnecting.
          if (["review", "verdict"].includes(message.type)) this._pending.delete(slot);
          onAnswer(message);
        }
      },
      (connected) => {
        if (connected === wasConnected) return;
        wasConnected = connected;
        this.connected = connected;
        if (connected) for (const { question } of this._pending.values()) this._send(question);
        this.onStatus();
      },
    );
  }

  /** @param {Question["ask"]} ask @param {Partial<Question>} fields @param {(message: Messages["analysis"]) => void} onAnswer */
  ask(ask, fields, onAnswer) {
    const question = { ...fields, ask, id: ++this._lastId };
    this._pending.set(OWN_SLOTS.includes(ask) ? ask : "position", { question, onAnswer });
    this._send(question);
  }
}
