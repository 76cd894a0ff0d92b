// A socket that reconnects by itself and resumes after the last number that it saw.
import { onEnd } from "./lifetime.js";

const PING_MS = 25000;
const ANSWER_MS = 8000;
const LONGEST_WAIT_MS = 5000;

/** As `after`, it asks for hints alone, with no numbered message. */
export const BEYOND_EVERY_NUMBER = 2 ** 31 - 1;

/**
 * Follows /ws/v1/`path`. `onMessage` gets events and hints; `onLink` gets true each time the link
 * comes up (the moment to reload what hints may have missed) and false when it is lost.
 */
export function follow(path, { after = 0, query = {}, onMessage, onLink = () => {} }) {
  let socket = null;
  let failures = 0;
  let timer;

  function schedule(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function discard() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    discard();
    onLink(false);
    schedule(connect, Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
  }

  function ping() {
    socket.send("ping");
    schedule(lost, ANSWER_MS);
  }

  function connect() {
    discard();
    if (!navigator.onLine) return lost();
    const origin = location.origin.replace(/^http/, "ws");
    socket = new WebSocket(`${origin}/ws/v1/${path}?${new URLSearchParams({ ...query, after })}`);
    schedule(lost, ANSWER_MS);
    socket.onclose = lost;
    socket.onopen = () => {
      failures = 0;
      schedule(ping, PING_MS);
      onLink(true);
    };
    socket.onmessage = ({ data }) => {
      schedule(ping, PING_MS);
      const message = JSON.parse(data);
      after = message.number ?? after;
      if (message.type !== "pong") onMessage(message);
    };
  }

  // A phone that slept may hold a socket that is long dead.
  function wake() {
    if (document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) ping();
    else if (!socket) connect();
  }

  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener("online", wake, options);
  addEventListener("offline", lost, options);
  document.addEventListener("visibilitychange", wake, options);

  function stop() {
    listening.abort();
    discard();
  }

  onEnd(stop);
  connect();
  return {
    /** Only while the link is up. It may be lost. */
    send: (message) => socket.send(JSON.stringify(message)),
    stop,
  };
}
