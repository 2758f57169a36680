// The native input. It lies over the line that the client is editing, and mirrors its text.

/** @import { Field, Player } from "./messages" */
/** @import { Layout } from "./layout.js" */
import { element } from "./elements.js";

const TALL_ROWS = 2; // a field with this many rows gets a larger input
const FIELD_APPEARS_MS = 2000;

const form = element("typing", HTMLFormElement);
const input = element("line", HTMLInputElement);

/** @param {boolean} wanted */
function correctSpelling(wanted) {
  input.spellcheck = wanted;
  input.setAttribute("autocorrect", wanted ? "on" : "off");
}

export class Typing {
  /** @param {Player} player @param {Layout} layout */
  constructor(player, layout) {
    this.player = player;
    this.layout = layout;
    /** @type {{ label: string, text: string } | null} Half typed before a reconnection. */
    this.unsent = null;
    /** @type {Field | null} */
    this.field = null;
    this.edit = 0; // counts the changes that the player has made
    this.composing = false;
    input.addEventListener("compositionstart", () => {
      this.composing = true;
    });
    input.addEventListener("compositionend", () => {
      this.composing = false;
    });
    input.addEventListener("input", () => this.sendText());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      player.act({ text: input.value, edit: ++this.edit, submit: true });
      if (this.layout.touch) input.blur(); // the keyboard would hide the result
    });
  }

  get focused() {
    return document.activeElement === input;
  }

  get empty() {
    return !input.value;
  }

  sendText() {
    this.player.act({ text: input.value, edit: ++this.edit });
  }

  /** Keeps a half-typed line, as the client that held it may have ended while the phone slept. */
  reconnect() {
    this.edit = 0;
    if (this.field && input.value) this.unsent = { label: this.field.label, text: input.value };
  }

  /** Puts that line back when its field next appears, unless the client still has it. */
  restoreUnsent() {
    const { field, unsent } = this;
    if (!field || field.label !== unsent?.label) return;
    this.unsent = null;
    if (field.text) return;
    input.value = unsent.text;
    this.sendText();
  }

  /** Opens the keyboard before the client shows its field, as iOS allows it only during a tap. */
  start() {
    if (!this.field) {
      const [columns, rows] = this.layout.size;
      this.place([0, rows - 2, columns, 1]);
      input.value = input.placeholder = "";
      form.hidden = false;
      setTimeout(() => this.field || this.show(null), FIELD_APPEARS_MS);
    }
    correctSpelling(true); // only the chat starts this way
    input.focus();
  }

  /** @param {Field | null} field */
  show(field) {
    const isNew = field?.label !== this.field?.label;
    this.field = field;
    if (!field) {
      input.blur();
      input.value = ""; // the client ignores what is typed as a field closes, and would not clear it
      form.hidden = true;
      return;
    }
    form.hidden = false;
    this.place(field.area);
    correctSpelling(field.prose);
    input.placeholder = field.label;
    input.setAttribute("aria-label", field.label);
    // While edits are still on their way, the client's text is older than the input's.
    const cleared = !field.text;
    if (field.edit === this.edit && field.text !== input.value && (cleared || !this.composing)) {
      input.value = field.text;
    }
    if (isNew && !this.layout.touch) input.focus();
  }

  /** @param {Layout} layout */
  fit(layout) {
    this.layout = layout;
    if (this.field) this.place(this.field.area);
  }

  /** @param {Field["area"]} area */
  place([x, y, columns, rows]) {
    const { cellWidth, cellHeight } = this.layout;
    form.style.left = `${x * cellWidth}px`;
    form.style.top = `${(y + rows / 2) * cellHeight}px`;
    form.style.width = `${columns * cellWidth}px`;
    input.classList.toggle("tall", rows >= TALL_ROWS);
  }
}
