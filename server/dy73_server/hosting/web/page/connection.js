// Keeps the page connected to its guest's client, through sleep, lost Wi-Fi and a restarted server.

/** @import { Ending, Frame, Incoming, Outgoing } from "./messages" */
/** @import { Transport } from "./transports.js" */
import { openSocket, post, startPolling } from "./transports.js";

/**
 * @typedef {object} Listener
 * @property {() => void} connected
 * @property {(frame: Frame) => void} frame
 * @property {() => void} lost
 * @property {(ending: Ending) => void} ended
 */

const SILENCE_MS = 5000; // a phone that has slept leaves a dead socket that looks open
const RETRY_MS = 1000;
const SLOW_RETRY_MS = 3000;
const PASSING_ENDINGS = ["stopped", "full", "locked"]; // the page keeps trying after these
const ROUND_TRIPS_KEPT = 5;
const ROUND_TRIP_STEP_MS = 4; // a smaller change is not worth waking the client for
const DISPLAY_MS = 25; // a frame waits for the display's next refresh, and so does a swipe
const GUEST_KEY = "dy73-guest-1";

/** Returns the random number by which the door knows this browser from one visit to the next. */
function guestNumber() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const guest = localStorage.getItem(GUEST_KEY) ?? fresh;
    localStorage.setItem(GUEST_KEY, guest);
    return guest;
  } catch {
    return fresh; // storage is blocked, so the player is known only until they reload
  }
}

export class Connection {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.guest = guestNumber();
    this.attempt = new AbortController();
    /** @type {Transport | null} */
    this.transport = null;
    /** @type {boolean | null} Null until the first one has opened, or has failed to. */
    this.socketsWork = null;
    /** @type {string | null} The kind of the ending that stopped the page from trying again. */
    this.ending = null;
    this.heardAt = 0;
    this.pingedAt = 0;
    /** @type {number[]} */
    this.roundTrips = [];
    this.reportedRoundTrip = 0;

    new Worker("heartbeat.js").onmessage = () => this.beat();
    addEventListener("hashchange", () => this.connect());
    addEventListener("online", () => this.resume());
    document.addEventListener("visibilitychange", () => document.hidden || this.resume());
  }

  async connect() {
    const { signal } = this.hangUp();
    this.ending = null;
    /** @param {Incoming} message */
    const receive = (message) => signal.aborted || this.receive(message);
    const lost = () => signal.aborted || this.lose();
    try {
      const secret = location.hash.slice(1);
      const answer = await (await post("enter", { secret, guest: this.guest }, signal)).json();
      if (answer.end) return receive(answer);
      const transport = await this.open(answer.ticket, { receive, lost, signal });
      if (signal.aborted) return;
      this.transport = transport;
      this.roundTrips = [];
      this.reportedRoundTrip = 0;
      this.listener.connected();
      this.ping();
    } catch {
      lost();
    }
  }

  /** @param {Outgoing} message */
  send(message) {
    this.transport?.send(message);
  }

  /** @param {string} ticket @param {import("./transports.js").Receiver} receiver */
  async open(ticket, receiver) {
    if (this.socketsWork !== false) {
      try {
        const socket = await openSocket(ticket, receiver);
        this.socketsWork = true;
        return socket;
      } catch {
        if (!receiver.signal.aborted) this.socketsWork ??= false;
      }
    }
    return startPolling(ticket, receiver);
  }

  resume() {
    if (!this.ending) this.connect();
  }

  /** Closes the transport, cancels any retry, and returns the controller of the next attempt. */
  hangUp() {
    this.attempt.abort();
    this.attempt = new AbortController();
    this.transport = null;
    this.heardAt = Date.now();
    return this.attempt;
  }

  /** @param {number} delay */
  retry(delay) {
    const { signal } = this.hangUp();
    setTimeout(() => signal.aborted || this.connect(), delay);
  }

  lose() {
    this.retry(RETRY_MS);
    this.listener.lost();
  }

  /** @param {Incoming} message */
  receive(message) {
    this.heardAt = Date.now();
    if ("pong" in message) {
      this.measureRoundTrip();
    } else if ("frame" in message) {
      this.listener.frame(message);
    } else {
      if (PASSING_ENDINGS.includes(message.end)) {
        this.retry(SLOW_RETRY_MS);
      } else {
        this.hangUp();
        this.ending = message.end;
      }
      this.listener.ended(message);
    }
  }

  beat() {
    if (this.ending) return;
    if (Date.now() - this.heardAt > SILENCE_MS) {
      this.listener.lost();
      this.connect();
    } else {
      this.ping();
    }
  }

  ping() {
    this.pingedAt = performance.now();
    this.transport?.ping();
  }

  /** Tells the client how far away the page is, so that it can draw a snake that far ahead. */
  measureRoundTrip() {
    const latest = performance.now() - this.pingedAt + DISPLAY_MS;
    this.roundTrips = [...this.roundTrips, latest].slice(-ROUND_TRIPS_KEPT);
    if (this.roundTrips.length < ROUND_TRIPS_KEPT) return this.ping();
    const median = [...this.roundTrips].sort((a, b) => a - b)[ROUND_TRIPS_KEPT >> 1];
    if (Math.abs(median - this.reportedRoundTrip) > ROUND_TRIP_STEP_MS) {
      this.reportedRoundTrip = median;
      this.send({ round_trip: median / 1000 });
    }
  }
}
