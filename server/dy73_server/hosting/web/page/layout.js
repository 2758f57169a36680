// Chooses how many cells the screen has, and how large they are.

/** @import { Size } from "./messages" */
import { element } from "./elements.js";

/**
 * @typedef {object} Layout
 * @property {Size} size
 * @property {boolean} touch Whether the player has buttons, and no keys.
 * @property {number} cellWidth In CSS pixels, as is the height.
 * @property {number} cellHeight
 */

// The smallest screens that the client lays out, and the largest that it accepts.
const NARROW = { columns: 44, rows: 30 };
const WIDE = { columns: 80, rows: 24 };
const LARGEST = { columns: 250, rows: 100 };
const LEGIBLE_WIDTH = 8; // of a cell; with cells this wide, the wide layout is the better one
const LARGEST_WIDTH = 11; // a larger window gets more cells, and not larger ones
const FLATTEST = 1.7; // a cell is twice as high as it is wide, but may be squeezed this far
const SMALL_WINDOW = 640; // below this width there are buttons, even with a keyboard

const area = element("window", HTMLDivElement);

/** Arranges the page for the window's shape, and returns the cells that then fit. */
export function arrange() {
  const touch = matchMedia("(pointer: coarse)").matches || innerWidth < SMALL_WINDOW;
  document.body.classList.toggle("keyboard", !touch);
  document.body.classList.toggle("sideways", innerWidth > innerHeight);
  const { clientWidth: width, clientHeight: height } = area;

  /** @param {typeof WIDE} least */
  const widest = (least) => Math.min(width / least.columns, height / least.rows / FLATTEST);
  const least = widest(WIDE) >= Math.min(widest(NARROW), LEGIBLE_WIDTH) ? WIDE : NARROW;
  const nominal = Math.min(widest(least), LARGEST_WIDTH);
  const columns = between(least.columns, width / nominal, LARGEST.columns);
  const rows = between(least.rows, height / (2 * nominal) + 0.5, LARGEST.rows);
  const cellWidth = Math.min(width / columns, 2 * LARGEST_WIDTH);
  const cellHeight = Math.min(height / rows, 4 * LARGEST_WIDTH);
  return /** @type {Layout} */ ({ size: [columns, rows], touch, cellWidth, cellHeight });
}

/** @param {number} least @param {number} wanted @param {number} most */
function between(least, wanted, most) {
  return Math.max(least, Math.min(Math.floor(wanted) || 0, most));
}
