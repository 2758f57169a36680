// Keeps the screen's cells, and paints them. Blocks and lines are drawn as exact rectangles,
// because a font would leave gaps between them.

/** @import { Action, Frame, Style } from "./messages" */
/** @import { Layout } from "./layout.js" */
import { element } from "./elements.js";

/** @typedef {{ text: string, style: Style }} Cell */

/** @type {Cell} */
const BLANK = { text: " ", style: ["#d0d0d0", "#121212", false] };
const LETTER_WIDTH = 0.6; // of a monospace letter, as a share of the font's size
const LINE_HEIGHT = 1.12; // the least that holds its tallest letters, in the same unit
const BASELINE = 0.77; // how far down its cell a letter stands
/** @type {Partial<Record<string, [top: number, bottom: number, opacity: number]>>} */
const BLOCKS = {
  "▀": [0, 0.5, 1],
  "▄": [0.5, 1, 1],
  "█": [0, 1, 1],
  "▓": [0, 1, 0.75],
  "▒": [0, 1, 0.5],
  "░": [0, 1, 0.25],
};
// The characters whose lines reach each side of the cell.
const LEFT = "─━┐┘┤┬┴┼┓┛┫╮╯╸";
const RIGHT = "─━┌└├┬┴┼┏┗┣╭╰╺";
const UP = "│┃└┘├┤┴┼┗┛┣┫╰╯╹";
const DOWN = "│┃┌┐├┤┬┼┏┓┣┫╭╮╻";
const HEAVY = "━┃┏┓┗┛┣┫╸╺╹╻";
const LINES = new Set(LEFT + RIGHT + UP + DOWN);
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export class Picture {
  /** @param {Layout} layout */
  constructor(layout) {
    this.canvas = element("cells", HTMLCanvasElement);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {Cell[][]} */
    this.rows = [];
    /** @type {Style[]} */
    this.styles = [];
    /** @type {Set<number>} */
    this.stale = new Set();
    this.layout = layout;
    this.fonts = { plain: "", bold: "" };
    this.fit(layout);
  }

  /** @param {Layout} layout */
  fit(layout) {
    this.layout = layout;
    const { canvas } = this;
    const [columns, rows] = layout.size;
    canvas.width = this.left(columns);
    canvas.height = this.top(rows);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    const size = Math.min(layout.cellWidth / LETTER_WIDTH, layout.cellHeight / LINE_HEIGHT);
    const font = `${(size * devicePixelRatio).toFixed(1)}px ${getComputedStyle(canvas).fontFamily}`;
    this.fonts = { plain: font, bold: `bold ${font}` };
    this.pen.textAlign = "center";
    this.stale = new Set(this.rows.keys());
    this.paint();
  }

  /**
   * Takes in a frame's cells, and returns the rows that changed.
   * @param {Frame} frame
   */
  update({ size, styles = [], runs = [] }) {
    if (size) {
      this.rows = Array.from({ length: size[1] }, () => Array(size[0]).fill(BLANK));
      this.styles = [];
      this.stale.clear();
    }
    this.styles.push(...styles);
    for (const [y, x, number, cells] of runs) {
      const style = this.styles[number];
      const run = Array.from(cells, (text) => ({ text, style }));
      this.rows[y].splice(x, run.length, ...run);
      this.stale.add(y);
    }
    return new Set(runs.map(([y]) => y));
  }

  /** Paints the rows that have changed. */
  paint() {
    for (const y of this.stale) this.paintRow(y);
    this.stale.clear();
  }

  /**
   * Returns the tap at a point of the window, or null outside the picture.
   * @param {number} x @param {number} y
   * @returns {Action | null}
   */
  tapAt(x, y) {
    const box = this.canvas.getBoundingClientRect();
    if (x < box.left || x >= box.right || y < box.top || y >= box.bottom) return null;
    const { cellWidth, cellHeight } = this.layout;
    const [column, row] = [(x - box.left) / cellWidth, (y - box.top) / cellHeight];
    return { cell: [Math.floor(column), Math.floor(row)], lower_half: row % 1 >= 0.5 };
  }

  /** The edges of cells fall on whole pixels of the display. @param {number} x */
  left(x) {
    return Math.round(x * this.layout.cellWidth * devicePixelRatio);
  }

  /** @param {number} y */
  top(y) {
    return Math.round(y * this.layout.cellHeight * devicePixelRatio);
  }

  /** @param {number} y */
  paintRow(y) {
    const { pen } = this;
    const row = this.rows[y];
    const [top, height] = [this.top(y), this.top(y + 1) - this.top(y)];
    pen.save();
    pen.beginPath();
    pen.rect(0, top, this.canvas.width, height);
    pen.clip(); // or a tall letter would leave marks on rows that are not painted again
    row.forEach(({ style }, x) => {
      pen.fillStyle = style[1];
      pen.fillRect(this.left(x), top, this.left(x + 1) - this.left(x), height);
    });
    joinRightToLeft(row).forEach(({ text, style }, x, cells) => {
      if (!text.trim()) return;
      let end = x + 1;
      while (cells[end]?.text === "") end++;
      const left = this.left(x);
      const width = this.left(end) - left;
      const block = BLOCKS[text];
      pen.fillStyle = style[0];
      if (block) {
        const [from, to] = [Math.round(block[0] * height), Math.round(block[1] * height)];
        pen.globalAlpha = block[2];
        pen.fillRect(left, top + from, width, to - from);
        pen.globalAlpha = 1;
      } else if (LINES.has(text)) {
        this.paintLines(text, left, top, width, height);
      } else {
        pen.font = style[2] ? this.fonts.bold : this.fonts.plain;
        pen.fillText(text, left + width / 2, top + height * BASELINE, width + 1);
      }
    });
    pen.restore();
  }

  /**
   * @param {string} text
   * @param {number} left @param {number} top @param {number} width @param {number} height
   */
  paintLines(text, left, top, width, height) {
    const { pen } = this;
    const weight = Math.max(Math.round(width / (HEAVY.includes(text) ? 3 : 8)), 1);
    const [x, y] = [(width - weight) >> 1, (height - weight) >> 1];
    if (LEFT.includes(text)) pen.fillRect(left, top + y, x + weight, weight);
    if (RIGHT.includes(text)) pen.fillRect(left + x, top + y, width - x, weight);
    if (UP.includes(text)) pen.fillRect(left + x, top, weight, y + weight);
    if (DOWN.includes(text)) pen.fillRect(left + x, top + y, weight, height - y);
  }
}

/**
 * Moves each Arabic or Hebrew phrase into its first cell, which then spans the others as a wide
 * letter does. Painted a letter at a time, it would be backwards and its letters would not join.
 * @param {Cell[]} row
 */
function joinRightToLeft(row) {
  const cells = [...row];
  /** @param {number} x @param {Style} style */
  const inPhrase = (x, style) => row[x]?.style === style && RIGHT_TO_LEFT.test(row[x].text);
  for (let x = row.length - 2; x >= 0; x--) {
    const { style } = row[x];
    const next = x + (row[x + 1].text.trim() ? 1 : 2); // past one space, or half a wide letter
    if (!inPhrase(x, style) || !inPhrase(next, style)) continue;
    const phrase = cells.slice(x, next + 1).map((cell) => cell.text);
    cells.fill({ text: "", style }, x + 1, next + 1);
    cells[x] = { text: phrase.join(""), style };
  }
  return cells;
}
