// Keeps the screen's words in the document, a paragraph for each row, for screen readers.

/** @import { Cell } from "./picture.js" */
import { element } from "./elements.js";

const DRAWING = /[\u2500-\u259f]/g; // lines and blocks
const WORDY = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;

const paragraphs = element("words", HTMLElement);
const news = element("news", HTMLParagraphElement);
const notice = element("notice", HTMLParagraphElement);

/** @param {Cell[][]} rows @param {Iterable<number>} changed */
export function writeWords(rows, changed) {
  if (paragraphs.children.length !== rows.length) {
    paragraphs.replaceChildren(...rows.map(() => document.createElement("p")));
  }
  for (const y of changed) {
    const text = wordsOf(rows[y]);
    if (paragraphs.children[y].textContent !== text) paragraphs.children[y].textContent = text;
  }
}

/**
 * Has a screen reader say the screen's title and its selected row, whenever either changes.
 * @param {string} title @param {Cell[] | undefined} selected
 */
export function announce(title, selected) {
  const text = `${title}. ${selected ? wordsOf(selected) : ""}`;
  if (news.textContent !== text) news.textContent = text;
}

/** Has a screen reader say what has appeared over the screen. @param {string} text */
export function announceNotice(text) {
  notice.textContent = text;
}

/** @param {Cell[]} row */
function wordsOf(row) {
  const text = row.map((cell) => cell.text).join("");
  return WORDY.test(text) ? text.replace(DRAWING, " ").trimEnd() : "";
}
