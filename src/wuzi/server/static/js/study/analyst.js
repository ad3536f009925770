import { listen } from "../socket.js";

/** Questions to the engine. A new one replaces the last of its lane, whose answers are dropped. */
export class Analyst {
  compiled = 1;
  connected = true;
  onStatus = () => {};
  /** @type {Map<string, {question: {id: number}, onAnswer: (message: any) => void}>} */
  #open = new Map();
  #asked = 0;
  /** @type {(message: object) => void} */
  #send = () => {};

  connect() {
    let wasConnected = false;
    this.#send = listen(
      "/analysis/live",
      (message) => {
        if (message.type === "engine" && message.compiled !== this.compiled) {
          this.compiled = message.compiled;
          this.onStatus();
        }
        for (const { question, onAnswer } of this.#open.values()) {
          if (question.id === message.id) onAnswer(message);
        }
      },
      (connected) => {
        if (connected === wasConnected) return;
        wasConnected = connected;
        this.connected = connected;
        if (connected) for (const { question } of this.#open.values()) this.#send(question);
        this.onStatus();
      },
    );
  }

  /** @param {string} ask @param {object} fields @param {(message: any) => void} onAnswer */
  ask(ask, fields, onAnswer) {
    const question = { ...fields, ask, id: ++this.#asked };
    this.#open.set(ask === "review" ? "review" : "position", { question, onAnswer });
    this.#send(question);
  }
}
