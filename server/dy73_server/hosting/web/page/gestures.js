// Taps, swipes and drags on the picture, and the mouse wheel.

/** @import { Player } from "./messages" */
/** @import { Buttons } from "./buttons.js" */
/** @import { Picture } from "./picture.js" */
import { element } from "./elements.js";

const SWIPE = 18; // in CSS pixels: short, as a snake moves while the finger does
const DRAG_ROW = 24; // a drag or the wheel scrolls a row for each of these
const ROW_MS = 30; // a flick or a touchpad would scroll faster than the door accepts
const MOST_ROWS_OWED = 10; // so that scrolling stops soon after the finger does

/** Scrolls a row at a time, at a pace that the door accepts. */
class Scroller {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.owed = 0; // rows downwards, or upwards if negative
    this.resting = false;
  }

  /** @param {number} rows */
  scroll(rows) {
    const owed = rows * this.owed > 0 ? this.owed + rows : rows;
    this.owed = Math.max(-MOST_ROWS_OWED, Math.min(owed, MOST_ROWS_OWED));
    if (!this.resting) this.step();
  }

  stop() {
    this.owed = 0;
  }

  step() {
    this.resting = this.owed !== 0;
    if (!this.resting) return;
    this.player.act({ button: this.owed > 0 ? "wheeldown" : "wheelup" });
    this.owed -= Math.sign(this.owed);
    setTimeout(() => this.step(), ROW_MS);
  }
}

/** @param {Player} player @param {Picture} picture @param {Buttons} buttons */
export function watchGestures(player, picture, buttons) {
  /** @type {{ x: number, y: number, frame: number, moved: boolean, way: string } | null} */
  let finger = null;
  let wheel = 0;
  const scroller = new Scroller(player);

  element("game", HTMLElement).addEventListener("pointerdown", (event) => {
    scroller.stop();
    const onControl = event.target instanceof Element && event.target.closest("button, input");
    if (onControl || event.button || !event.isPrimary || buttons.closeChoices()) finger = null;
    else
      finger = { x: event.clientX, y: event.clientY, frame: player.seen(), moved: false, way: "" };
  });

  addEventListener("pointermove", (event) => {
    if (!finger || !event.isPrimary) return;
    const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
    const { swipes } = buttons.controls;
    if (Math.max(Math.abs(across), Math.abs(down)) < (swipes ? SWIPE : DRAG_ROW)) return;
    const way = direction(across, down);
    if (swipes) {
      // A finger that stays down can turn again and again.
      if (way !== finger.way) player.act({ button: way });
    } else if (way === "up" || way === "down") {
      scroller.scroll(Math.round(-down / DRAG_ROW));
    }
    finger = { ...finger, x: event.clientX, y: event.clientY, moved: true, way };
  });

  // Chrome takes a flick for a fling even where nothing scrolls, and swallows the tap after it.
  addEventListener(
    "touchmove",
    (event) => {
      if (finger && event.touches.length === 1 && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );

  addEventListener("pointerup", () => {
    const tap = finger && !finger.moved && picture.tapAt(finger.x, finger.y);
    if (tap) player.act(tap, finger?.frame);
    finger = null;
  });

  addEventListener("pointercancel", () => {
    finger = null;
  });

  addEventListener("wheel", (event) => {
    wheel += event.deltaMode ? Math.sign(event.deltaY) * DRAG_ROW : event.deltaY;
    if (event.ctrlKey || Math.abs(wheel) < DRAG_ROW) return;
    scroller.scroll(Math.sign(wheel));
    wheel = 0;
  });
}

/** @param {number} across @param {number} down */
function direction(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}
