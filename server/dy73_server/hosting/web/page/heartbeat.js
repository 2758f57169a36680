// This runs as a worker, because a browser slows the timers of a tab that is in the background.
const HEARTBEAT_MS = 2000;

setInterval(() => postMessage("beat"), HEARTBEAT_MS);
