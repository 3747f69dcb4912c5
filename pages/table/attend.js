// At each new step of the table, puts the cursor where the next die is typed, and keeps the keyboard's place.
// A new scene, such as the ending, is brought into view.

import markup from "../kit/markup.json" with { type: "json" };

let shown = { scene: "", step: "" };
let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

/** @type {(selector: string) => HTMLElement | null} */
const fresh = selector => document.querySelector(`${selector}:not(${markup.stale}, ${markup.stale} *)`);

/** @param {boolean} isNewScene */
function attend(isNewScene) {
  const dice = fresh(".st-key-dice input");
  const rulings = fresh(".st-key-card-rulings");
  if (rulings) rulings.scrollIntoView({ block: "nearest" });
  else if (isNewScene) document.querySelector(markup.main)?.scrollTo(0, 0);
  if (dice) dice.focus({ preventScroll: true });
  else if (byKeyboard && document.activeElement === document.body)
    (rulings?.querySelector("button") ?? fresh(".st-key-actions button:enabled"))?.focus({ preventScroll: true });
}

/** @param {() => void} action */
async function whenDrawn(action) {
  while (!document.querySelector(markup.idle)) await new Promise(requestAnimationFrame);
  setTimeout(action, 30);
}

/** @param {Component<typeof shown>} component */
export default function ({ data }) {
  const isNewScene = data.scene !== shown.scene;
  if (isNewScene || data.step !== shown.step) whenDrawn(() => attend(isNewScene));
  shown = data;
}
