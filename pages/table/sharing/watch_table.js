// Wakes the GM's page when its shared table has changed. The server holds each request until then, or for a while.

import markup from "../../kit/markup.json" with { type: "json" };

const PAUSE_MS = 30; // between two requests that the server holds
const RETRY_MS = 500; // between two that it does not
const AGAIN_MS = 5000; // before waking the page once more, if it has not caught up
const PRESS_MS = 1000; // for a press to reach the server, which would drop it for a newer request

/** @type {{ code?: string, revision: number | null }} */
let shown;
/** @type {HTMLElement} */
let element;
let wake = () => {};
let isWatching = false;
let woke = { because: null, at: 0 };
let pressedAt = 0;

/** @param {Event} event */
function notePress(event) {
  if (!(event instanceof KeyboardEvent) || event.key === "Enter") pressedAt = Date.now();
}
for (const kind of ["pointerdown", "click", "keydown"]) addEventListener(kind, notePress, true);

// Why the page should be drawn again, or null if it need not be.
async function news() {
  if (!shown.code) return "trouble"; // only the page itself can tell whether the database is back
  // A browser has only six connections to a server, so a tab out of sight must not keep one.
  const address = `join/revision?r=${shown.code}&seen=${shown.revision}${document.hidden ? "" : "&wait"}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(AGAIN_MS) });
  if (!response.ok) return [404, 429, 503].includes(response.status) ? "trouble" : undefined;
  const { revision } = await response.json();
  return revision === shown.revision ? null : revision;
}

async function watch() {
  isWatching = true;
  let pause = PAUSE_MS;
  while (element.isConnected) {
    await new Promise(resolve => setTimeout(resolve, pause));
    const asked = shown;
    const because = await news().catch(() => undefined); // Streamlit itself reports a lost server
    if (because === "trouble" || because === undefined || document.hidden) pause = RETRY_MS;
    else pause = because ? 4 * PAUSE_MS : PAUSE_MS;
    if (shown !== asked) continue; // the page has been drawn again meanwhile
    const isDrawn = document.querySelector(`${markup.idle}, ${markup.fresh} .awaiting`);
    const isIdle = isDrawn && Date.now() - pressedAt > PRESS_MS;
    if (because && isIdle && (because !== woke.because || Date.now() - woke.at > AGAIN_MS)) {
      woke = { because, at: Date.now() };
      if (element.isConnected) wake();
    }
  }
  isWatching = false;
}

/** @param {Component<typeof shown>} component */
export default function ({ data, parentElement, setTriggerValue }) {
  shown = data;
  element = parentElement;
  wake = () => setTriggerValue("changed", Date.now());
  if (!isWatching) watch();
}
