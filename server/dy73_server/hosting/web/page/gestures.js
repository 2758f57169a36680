// Taps, swipes and drags on the picture, and the mouse wheel.

/** @import { Player } from "./messages" */
/** @import { Buttons } from "./buttons.js" */
/** @import { Picture } from "./picture.js" */
import { element } from "./elements.js";

const SWIPE = 18; // in CSS pixels: short, as a snake moves while the finger does
const DRAG_ROW = 24; // a drag or the wheel scrolls a row for each of these
const WHEEL_MS = 50; // a touchpad would scroll faster than the door accepts

/** @param {Player} player @param {Picture} picture @param {Buttons} buttons */
export function watchGestures(player, picture, buttons) {
  /** @type {{ x: number, y: number, frame: number, moved: boolean, way: string } | null} */
  let finger = null;
  let wheel = 0;
  let scrolledAt = 0;

  element("game", HTMLElement).addEventListener("pointerdown", (event) => {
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
      player.act({ button: way === "up" ? "wheeldown" : "wheelup" });
    }
    finger = { ...finger, x: event.clientX, y: event.clientY, moved: true, way };
  });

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
    if (event.ctrlKey || Math.abs(wheel) < DRAG_ROW || event.timeStamp - scrolledAt < WHEEL_MS)
      return;
    player.act({ button: wheel > 0 ? "wheeldown" : "wheelup" });
    [wheel, scrolledAt] = [0, event.timeStamp];
  });
}

/** @param {number} across @param {number} down */
function direction(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}
