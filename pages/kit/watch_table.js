// Wakes the GM's page when its shared table has changed. Until then it costs the server one small query at a time.

const POLL_MS = 500;
const AGAIN_MS = 5000; // before waking the page once more, if it has not caught up

let shown, wake, element;
let isWatching = false;
let woke = { because: null, at: 0 };

// Why the page should be drawn again, or null if it need not be.
async function news() {
  if (!shown.code) return "trouble"; // only the page itself can tell whether the database is back
  const response = await fetch(`join/revision?r=${shown.code}`, { signal: AbortSignal.timeout(AGAIN_MS) });
  if (!response.ok) return [404, 429, 503].includes(response.status) ? "trouble" : null;
  const { revision } = await response.json();
  return revision > shown.revision ? revision : null;
}

async function watch() {
  isWatching = true;
  while (element.isConnected) {
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    const because = await news().catch(() => null); // Streamlit itself reports a lost server
    const isIdle = document.querySelector("[data-test-script-state=notRunning]");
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
