// What passes between the page and the guest's client. The door relays it unchanged.

/** A row, a column, a style's number, and the cells. A wide character is followed by "". */
export type Run = [y: number, x: number, style: number, cells: string | string[]];
export type Style = [colour: string, background: string, bold: boolean];
export type Size = [columns: number, rows: number];

export interface Button {
  label: string;
  key: string;
  startsTyping: boolean;
  choices: Button[];
}

export interface Controls {
  buttons: Partial<Record<string, Button>>;
  remark: string;
  swipes: boolean;
}

export interface Field {
  text: string;
  label: string;
  area: [x: number, y: number, columns: number, rows: number];
  /** Whether a phone may correct its spelling. */
  prose: boolean;
  /** The number of the page's last edit that `text` includes. */
  edit: number;
}

/** A frame holds only what has changed. One with a size starts afresh. */
export interface Frame {
  frame: number;
  size?: Size;
  runs?: Run[];
  styles?: Style[];
  title?: string;
  yourTurn?: boolean;
  notice?: string;
  selectedRow?: number | null;
  controls?: Controls;
  field?: Field | null;
  secret?: string | null;
  beep?: true;
}

/** Why the game cannot go on, from the door or from the client. */
export interface Ending {
  end: string;
  text: string;
}

export type Incoming = Frame | Ending | { pong: true };

/** What the player did. It is sent with the number of the frame that they saw. */
export type Action =
  | { key: string }
  | { button: string }
  | { cell: [x: number, y: number]; lower_half: boolean }
  | { text: string; edit: number; submit?: true };

export type Outgoing =
  | (Action & { frame: number })
  | { size: Size; touch: boolean; repaint: boolean }
  | { round_trip: number };

/** The part of the page that other parts report the player's actions to. */
export interface Player {
  /** The number of the frame on the screen. */
  seen(): number;
  act(action: Action, frame?: number): void;
}
