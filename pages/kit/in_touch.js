// Says, over every page, when the server cannot be reached, since a tap then does nothing.

import markup from "./markup.json" with { type: "json" };

const WORDS = "Out of touch with War Council's server, so taps and edits will not work. Trying again…";
const LOOK_EVERY_MS = 500;
const ASK_AGAIN_MS = 2000;
const PATIENCE_MS = 5000;

const banner = document.querySelector(".out-of-touch") ?? document.body.appendChild(document.createElement("div"));
banner.className = "out-of-touch";
banner.setAttribute("role", "status");

let unanswered = false;
let asking = false;
let inDoubt = false; // something has happened since the server was last asked

// Streamlit learns late of a network that goes quiet, and `navigator.onLine` is false on a laptop that is serving
// itself. So the server is asked, after a gesture or a change of network, until it answers.
async function askTheServer() {
  inDoubt = true;
  if (asking) return;
  asking = true;
  while (inDoubt || unanswered) {
    inDoubt = false;
    const request = fetch("_stcore/health", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    unanswered = await request.then(
      () => false,
      () => true,
    );
    await new Promise(resolve => setTimeout(resolve, ASK_AGAIN_MS));
  }
  asking = false;
}

for (const type of ["offline", "pointerup", "keyup"]) addEventListener(type, askTheServer, true);

setInterval(() => {
  const connected = document.querySelector(markup.connected);
  const words = unanswered || !connected ? WORDS : "";
  if (banner.textContent !== words) banner.textContent = words;
}, LOOK_EVERY_MS);

export default function () {}
