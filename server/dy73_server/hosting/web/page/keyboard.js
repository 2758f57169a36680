// A real keyboard, whose keys mean what they do in a terminal.

/** @import { Player } from "./messages" */
/** @import { Buttons } from "./buttons.js" */
/** @import { Typing } from "./typing.js" */

/** @type {Partial<Record<string, string>>} */
const NAMES = {
  Enter: "enter",
  Escape: "esc",
  Tab: "tab",
  Backspace: "backspace",
  Delete: "delete",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
};
const NOT_FOR_THE_INPUT = ["esc", "tab", "up", "down", "pageup", "pagedown"];
const REPEAT_MS = 60; // a held key repeats no faster than this, which the door accepts

/** @param {Player} player @param {Buttons} buttons @param {Typing} typing */
export function watchKeyboard(player, buttons, typing) {
  let pressedAt = 0;

  /** Returns whether the browser should handle the key itself. @param {string} key */
  function isForTheBrowser(key) {
    if (typing.focused) {
      const sideways = key === "left" || key === "right";
      return !(NOT_FOR_THE_INPUT.includes(key) || (sideways && typing.empty));
    }
    const buttonsShown = !document.body.classList.contains("keyboard");
    const onButton = document.activeElement instanceof HTMLButtonElement;
    return (key === "tab" && buttonsShown) || (onButton && (key === "enter" || key === " "));
  }

  addEventListener("keydown", (event) => {
    const key = NAMES[event.key] ?? ([...event.key].length === 1 ? event.key : "");
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
    if (!key || shortcut || event.isComposing || isForTheBrowser(key)) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - pressedAt < REPEAT_MS) return;
    pressedAt = event.timeStamp;
    player.act({ key });
    if (key.toLowerCase() === buttons.controls.buttons.talk?.key) typing.start();
  });
}
