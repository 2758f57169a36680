// What the page shows while the game cannot be played: why, and what to do about it.

/** @import { Ending } from "./messages" */
import { element } from "./elements.js";

/** @type {Partial<Record<string, [headline: string, button?: string]>>} */
const ENDINGS = {
  wrong: ["This link does not work"],
  locked: ["Too many wrong links"],
  full: ["The arcade is full"],
  stopped: ["The arcade has closed"],
  unreachable: ["I cannot reach the arcade"],
  elsewhere: ["You are playing in another tab", "Play here"],
  closed: ["You are out of the arcade", "Try again"],
  left: ["Goodbye, friend", "Come back in"],
};
const UNREACHABLE = {
  end: "unreachable",
  text:
    "Check that you are on the host's Wi-Fi, and that DY-73 is running with its browser door open." +
    " This page comes back by itself, and your seat is kept.",
};
const MENTION_AFTER_MS = 700; // a shorter break is not worth a word
const EXPLAIN_AFTER_MS = 10000;

const curtain = element("curtain", HTMLDivElement);
const game = element("game", HTMLElement);
const waiting = element("waiting", HTMLParagraphElement);
const button = element("return", HTMLButtonElement);

export class Curtain {
  /** @param {() => void} tryAgain */
  constructor(tryAgain) {
    /** @type {number[]} */
    this.timers = [];
    this.explained = false;
    button.addEventListener("click", tryAgain);
  }

  open() {
    this.reset();
    curtain.hidden = true;
    game.inert = this.explained = false;
  }

  /** Says that the connection is lost: briefly at first, and in full if it lasts. */
  lost() {
    if (this.timers.length || this.explained) return;
    const mention = () => waiting.removeAttribute("hidden");
    this.timers = [
      window.setTimeout(mention, MENTION_AFTER_MS),
      window.setTimeout(() => this.close(UNREACHABLE), EXPLAIN_AFTER_MS),
    ];
  }

  /** @param {Ending} ending */
  close({ end, text }) {
    this.reset();
    const [headline, label] = ENDINGS[end] ?? ["That did not work", "Try again"];
    element("headline", HTMLHeadingElement).textContent = headline;
    element("advice", HTMLParagraphElement).textContent = text;
    button.textContent = label ?? "";
    button.hidden = !label;
    curtain.hidden = false;
    game.inert = this.explained = true;
    document.title = "DY-73";
  }

  reset() {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    waiting.hidden = true;
  }
}
