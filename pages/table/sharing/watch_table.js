// Wakes the GM's page when its shared table has changed. Until then it costs the server one small query at a time.

const POLL_MS = 500;
const AGAIN_MS = 5000; // before waking the page once more, if it has not caught up
const PRESS_MS = 1000; // for a press to reach the server, which would drop it for a newer request

let shown, wake, element;
let isWatching = false;
let woke = { because: null, at: 0 };
let pressedAt = 0;

for (const kind of ["pointerdown", "click", "keydown"]) {
  addEventListener(kind, ({ key = "Enter" }) => key === "Enter" && (pressedAt = Date.now()), true);
}

// Why the page should be drawn again, or null if it need not be.
async function news() {
  if (!shown.code) return "trouble"; // only the page itself can tell whether the database is back
  const response = await fetch(`join/revision?r=${shown.code}`, { signal: AbortSignal.timeout(AGAIN_MS) });
  if (!response.ok) return [404, 429, 503].includes(response.status) ? "trouble" : null;
  const { revision } = await response.json();
  return revision === shown.revision ? null : revision;
}

async function watch() {
  isWatching = true;
  while (element.isConnected) {
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    const asked = shown;
    const because = await news().catch(() => null); // Streamlit itself reports a lost server
    if (shown !== asked) continue; // the page has been drawn again meanwhile
    const isIdle = document.querySelector("[data-test-script-state=notRunning]") && Date.now() - pressedAt > PRESS_MS;
    if (because && isIdle && (because !== woke.because || Date.now() - woke.at > AGAIN_MS)) {
      woke = { because, at: Date.now() };
      if (element.isConnected) wake();
    }
  }
  isWatching = false;
}

export default function ({ data, parentElement, setTriggerValue }) {
  shown = data;
  element = parentElement;
  wake = () => setTriggerValue("changed", Date.now());
  if (!isWatching) watch();
}
