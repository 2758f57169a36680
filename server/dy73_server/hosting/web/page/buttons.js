// The buttons under the picture. Each place has one button, which is relabelled and never moved.

/** @import { Button, Controls, Player } from "./messages" */
import { element } from "./elements.js";

/** @type {Partial<Record<string, string>>} */
const ARROWS = { up: "▲", left: "◄", down: "▼", right: "►" };
const GUARD_MS = 300;
const SKIP_KEY = " "; // what a hint for any key presses
const OWN = ["first", "second", "third"];
// In the order in which a screen reader meets them.
const PLACES = ["main", ...OWN, ...Object.keys(ARROWS), "talk", "react", "rules", "aside", "leave"];

const panel = element("controls", HTMLDivElement);
const remark = element("remark", HTMLParagraphElement);
const choices = element("choices", HTMLDivElement);

export class Buttons {
  /** @param {Player} player @param {() => void} startTyping */
  constructor(player, startTyping) {
    this.player = player;
    this.startTyping = startTyping;
    /** @type {Controls} */
    this.controls = { buttons: {}, remark: "", swipes: false };
    /** @type {string | null} The place of the button whose choices are open. */
    this.opened = null;
    this.mainPressedAt = -Infinity;
    this.guard = 0;
    this.elements = new Map(PLACES.map((place) => [place, this.add(place)]));
    for (const holder of [panel, choices]) {
      // A button that took the focus from the input would close the phone's keyboard.
      holder.addEventListener("mousedown", (event) => event.preventDefault());
    }
    this.show(this.controls);
  }

  /** @param {Controls} controls */
  show(controls) {
    this.guardMain(controls.buttons.main);
    this.controls = controls;
    for (const [place, made] of this.elements) {
      const button = controls.buttons[place];
      made.disabled = !button;
      made.textContent = ARROWS[place] ?? button?.label ?? "";
      made.setAttribute("aria-hidden", String(!button));
      if (ARROWS[place]) made.setAttribute("aria-label", `${place}: ${button?.label ?? ""}`);
    }
    remark.textContent = controls.remark;
    remark.classList.toggle("large", !controls.buttons.main);
    if (this.opened && !controls.buttons[this.opened]?.choices.length) this.closeChoices();
  }

  /**
   * Ignores the big button for a moment if it has just changed under a thumb. Otherwise a double
   * tap, or a tap that was meant to skip an animation, would make the next move.
   * @param {Button | undefined} next
   */
  guardMain(next) {
    const [main, before] = [this.elements.get("main"), this.controls.buttons.main];
    const justPressed = performance.now() - this.mainPressedAt < GUARD_MS;
    if (main && next?.label !== before?.label && (justPressed || before?.key === SKIP_KEY)) {
      main.setAttribute("aria-disabled", "true");
      clearTimeout(this.guard);
      this.guard = window.setTimeout(() => main.removeAttribute("aria-disabled"), GUARD_MS);
    }
  }

  /** @param {boolean} yourTurn */
  highlight(yourTurn) {
    panel.classList.toggle("your-turn", yourTurn);
  }

  /** Returns whether any were open. */
  closeChoices() {
    const wereOpen = !choices.hidden;
    choices.hidden = true;
    this.opened = null;
    return wereOpen;
  }

  /** @param {string} place */
  add(place) {
    const made = this.make(() => this.controls.buttons[place], place);
    made.className = ARROWS[place] ? "arrow" : OWN.includes(place) ? "own" : place;
    made.style.gridArea = place;
    panel.append(made);
    return made;
  }

  /**
   * Makes a button. It does what it offered as the finger came down, even if it has changed since.
   * @param {() => Button | undefined} offered @param {string} place
   */
  make(offered, place) {
    const made = document.createElement("button");
    made.type = "button";
    const now = () => ({
      button: made.hasAttribute("aria-disabled") ? undefined : offered(),
      frame: this.player.seen(),
    });
    /** @type {ReturnType<typeof now> | null} */
    let touched = null;
    made.addEventListener("pointerdown", () => {
      touched = now();
      if (ARROWS[place]) this.press(touched, place); // a snake cannot wait for the finger to lift
    });
    made.addEventListener("click", (event) => {
      const byPointer = event.detail > 0 && touched;
      if (!byPointer) this.press(now(), place);
      else if (!ARROWS[place]) this.press(byPointer, place);
      touched = null;
    });
    return made;
  }

  /** @param {{ button: Button | undefined, frame: number }} seen @param {string} place */
  press({ button, frame }, place) {
    const wasOpen = this.opened === place;
    this.closeChoices();
    if (!button) return;
    if (place === "main") this.mainPressedAt = performance.now();
    if (!button.choices.length) {
      if (button.startsTyping) this.startTyping();
      this.player.act({ button: button.key }, frame);
    } else if (!wasOpen) {
      choices.replaceChildren(...button.choices.map((choice) => this.makeChoice(choice)));
      choices.hidden = false;
      this.opened = place;
    }
  }

  /** @param {Button} choice */
  makeChoice(choice) {
    const made = this.make(() => choice, "choice");
    made.textContent = choice.label;
    return made;
  }
}
