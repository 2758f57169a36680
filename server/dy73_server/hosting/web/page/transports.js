// The two ways to talk to the door: a WebSocket, or plain requests where none will open.

/** @import { Incoming, Outgoing } from "./messages" */

/**
 * @typedef {object} Transport
 * @property {(message: Outgoing) => void} send
 * @property {() => void} ping Asks for a pong.
 *
 * @typedef {object} Receiver
 * @property {(message: Incoming) => void} receive
 * @property {() => void} lost
 * @property {AbortSignal} signal Closes the transport.
 */

const SOCKET_OPENS_MS = 1500;

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 */
export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const referrerPolicy = "same-origin"; // or some browsers hide the origin, which the door checks
  return fetch(path, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    referrerPolicy,
    signal,
  });
}

/**
 * Opens a WebSocket. The promise is rejected unless the door answers on it soon.
 * @param {string} ticket
 * @param {Receiver} receiver
 * @returns {Promise<Transport>}
 */
export function openSocket(ticket, { receive, lost, signal }) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
    const giveUp = () => {
      socket.onmessage = socket.onclose = null;
      socket.close();
      reject(new Error("The WebSocket did not open."));
    };
    const timer = setTimeout(giveUp, SOCKET_OPENS_MS);
    signal.addEventListener("abort", giveUp);
    socket.onclose = giveUp;
    socket.onopen = () => socket.send(ticket);
    socket.onmessage = () => {
      clearTimeout(timer);
      socket.onclose = lost;
      socket.onmessage = (event) => receive(JSON.parse(event.data));
      resolve({
        send: (message) => socket.send(JSON.stringify(message)),
        ping: () => socket.send("ping"),
      });
    };
  });
}

/**
 * Starts long polling. Messages go up one request at a time, which keeps them in order.
 * @param {string} ticket
 * @param {Receiver} receiver
 * @returns {Transport}
 */
export function startPolling(ticket, { receive, lost, signal }) {
  /** @type {Outgoing[]} */
  const waiting = [];
  let sending = false;

  /** @param {string} path @param {object} body */
  async function request(path, body) {
    const response = await post(path, { ticket, ...body }, signal);
    if (!response.ok) throw new Error(`The door answered ${response.status}.`);
    return response.text();
  }

  async function poll() {
    for (;;) {
      const lines = (await request("poll", {})).split("\n");
      for (const line of lines.filter(Boolean)) receive(JSON.parse(line));
    }
  }

  async function sendWaiting() {
    sending = true;
    while (waiting.length) await request("send", { messages: waiting.splice(0) });
    sending = false;
  }

  // Only `poll` reports a loss, so that it can first deliver the door's reason.
  poll().catch(lost);
  return {
    send(message) {
      waiting.push(message);
      if (!sending) sendWaiting().catch(() => setTimeout(lost, SOCKET_OPENS_MS));
    },
    ping() {
      request("send", { messages: [] }).then(
        () => receive({ pong: true }),
        () => {}, // the missing pong is noticed
      );
    },
  };
}
