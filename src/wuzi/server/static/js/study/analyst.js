import { listen } from "../socket.js";

const OWN_LANES = ["review", "judge"];

/** Questions to the engine. A new one replaces the last of its lane, whose answers are dropped. */
export class Analyst {
  constructor() {
    this.compiled = 1;
    this.connected = true;
    this.onStatus = () => {};
    /** @type {Map<string, {question: {id: number}, onAnswer: (message: any) => void}>} */
    this._open = new Map();
    this._asked = 0;
    /** @type {(message: object) => void} */
    this._send = () => {};
  }

  connect() {
    let wasConnected = false;
    this._send = listen(
      "/analysis/live",
      (message) => {
        if (message.type === "engine" && message.compiled !== this.compiled) {
          this.compiled = message.compiled;
          this.onStatus();
        }
        for (const [lane, { question, onAnswer }] of this._open) {
          if (question.id !== message.id) continue;
          // A question that has had its last answer must not be asked again on reconnecting.
          if (["review", "verdict"].includes(message.type)) this._open.delete(lane);
          onAnswer(message);
        }
      },
      (connected) => {
        if (connected === wasConnected) return;
        wasConnected = connected;
        this.connected = connected;
        if (connected) for (const { question } of this._open.values()) this._send(question);
        this.onStatus();
      },
    );
  }

  /** @param {string} ask @param {object} fields @param {(message: any) => void} onAnswer */
  ask(ask, fields, onAnswer) {
    const question = { ...fields, ask, id: ++this._asked };
    this._open.set(OWN_LANES.includes(ask) ? ask : "position", { question, onAnswer });
    this._send(question);
  }
}
