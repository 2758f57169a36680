// The page is a device for the ordinary client, which runs on the host. It knows no game: it shows
// the client's frames, and sends back what the player does.

/** @import { Frame, Player } from "./messages" */
import { beep, vibrate } from "./alerts.js";
import { Buttons } from "./buttons.js";
import { Connection } from "./connection.js";
import { Curtain } from "./curtain.js";
import { watchGestures } from "./gestures.js";
import { watchKeyboard } from "./keyboard.js";
import { arrange } from "./layout.js";
import { Picture } from "./picture.js";
import { Typing } from "./typing.js";
import { announce, announceNotice, writeWords } from "./words.js";

const RESIZE_SETTLES_MS = 100;

let layout = arrange();
let windowWidth = innerWidth;
let inStep = false; // whether a whole frame has come since the page connected
let latestFrame = 0;
let paintedFrame = 0;
let yourTurn = false;
/** @type {number | null} */
let selectedRow = null;
let painting = 0;
let resizing = 0;

/** @type {Player} */
const player = {
  seen: () => paintedFrame,
  act(action, frame = paintedFrame) {
    if (inStep) connection.send({ ...action, frame });
  },
};
const picture = new Picture(layout);
const typing = new Typing(player, layout);
const buttons = new Buttons(player, () => typing.start());
const curtain = new Curtain(() => connection.connect());
const connection = new Connection({
  connected() {
    inStep = false;
    typing.reconnect();
    connection.send({ size: layout.size, touch: layout.touch, repaint: true });
  },
  frame: show,
  lost: () => curtain.lost(),
  ended: (ending) => curtain.close(ending),
});

/** @param {Frame} frame */
function show(frame) {
  if (frame.size) {
    inStep = true;
    curtain.open();
  }
  if (!inStep) return;
  cancelAnimationFrame(painting);
  painting = requestAnimationFrame(paint);
  latestFrame = frame.frame;
  const changed = picture.update(frame);
  writeWords(picture.rows, changed);
  if (frame.title) document.title = frame.title;
  if (frame.controls) buttons.show(frame.controls);
  if (frame.field !== undefined) typing.show(frame.field);
  if (frame.secret) history.replaceState(null, "", `#${frame.secret}`);
  if (frame.selectedRow !== undefined) selectedRow = frame.selectedRow;
  if (frame.yourTurn !== undefined) {
    if (frame.yourTurn && !yourTurn) vibrate();
    yourTurn = frame.yourTurn;
    buttons.highlight(yourTurn);
  }
  if (frame.notice !== undefined) announceNotice(frame.notice);
  if (frame.beep) beep(yourTurn);
  const selected = selectedRow === null || typing.field ? undefined : picture.rows[selectedRow];
  announce(document.title, selected);
}

function paint() {
  picture.paint();
  paintedFrame = latestFrame;
  typing.restoreUnsent();
}

function resize() {
  // Some browsers shrink the window for their keyboard, which must not lay the screen out afresh.
  if (typing.focused && layout.touch && innerWidth === windowWidth) return;
  windowWidth = innerWidth;
  layout = arrange();
  picture.fit(layout);
  typing.fit(layout);
  connection.send({ size: layout.size, touch: layout.touch, repaint: false });
}

addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = window.setTimeout(resize, RESIZE_SETTLES_MS);
});
watchGestures(player, picture, buttons);
watchKeyboard(player, buttons, typing);
connection.connect();
