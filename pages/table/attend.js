// At each new step of the table, puts the cursor where the next die is typed, and keeps the keyboard's place.
// What is typed before that box has been drawn is kept for it. A new scene, such as the ending, is brought into view.

import markup from "../kit/markup.json" with { type: "json" };

const PATIENCE_MS = 10000; // for the page to be drawn after a press
const ANSWERS = ".st-key-answers button, .st-key-dice button";
const PART_OF_A_ROLL = /^[0-9 ,+]$/;

let shown = { scene: "", step: "", drawn_at: 0 };
let byKeyboard = false;
let typedAhead = ""; // with a line break for each Enter
let awaitedUntil = 0; // while the page is being drawn after an answer

/** @type {(selector: string) => HTMLElement | null} */
const fresh = selector => document.querySelector(`${selector}:not(${markup.stale}, ${markup.stale} *)`);
const isAwaited = () => Date.now() < awaitedUntil;
const awaitDrawing = () => (awaitedUntil = Date.now() + PATIENCE_MS);

/** @type {(event: Event, selector: string) => boolean} */
const isIn = (event, selector) => event.target instanceof Element && event.target.closest(selector) !== null;

/**
 * @param {Event} event
 * @param {string} text
 */
function keepForTheNextBox(event, text) {
  typedAhead += text;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  byKeyboard = true;
  const isForDice = isIn(event, ".st-key-dice") || !isIn(event, "input, textarea");
  if (!isForDice || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!isAwaited()) {
    if (event.key === "Enter" && isIn(event, ".st-key-dice input")) awaitDrawing();
  } else if (PART_OF_A_ROLL.test(event.key) && (typedAhead || event.key !== " ")) keepForTheNextBox(event, event.key);
  else if (event.key === "Enter" && typedAhead) keepForTheNextBox(event, "\n");
  else if (event.key === "Backspace") typedAhead = typedAhead.slice(0, -1);
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => (byKeyboard = false), true);
addEventListener("click", event => isIn(event, ANSWERS) && awaitDrawing(), true);
// A phone's keyboard sends text without naming its keys.
addEventListener(
  "beforeinput",
  event => isAwaited() && event.data && isIn(event, ".st-key-dice") && keepForTheNextBox(event, event.data),
  true,
);

/** Types into the box that has the cursor what was kept for it, and enters that if Enter was pressed too. */
function catchUp() {
  const [roll, ...later] = typedAhead.split("\n");
  typedAhead = later.join("\n");
  if (roll) document.execCommand("insertText", false, roll);
  if (!later.length) return;
  awaitDrawing();
  setTimeout(() => fresh(".st-key-dice button")?.click(), 50);
}

/** @param {boolean} isNewScene */
function attend(isNewScene) {
  const dice = fresh(".st-key-dice input");
  const rulings = fresh(".st-key-card-rulings");
  if (rulings) rulings.scrollIntoView({ block: "nearest" });
  else if (isNewScene) document.querySelector(markup.main)?.scrollTo(0, 0);
  awaitedUntil = 0;
  if (dice) {
    dice.focus({ preventScroll: true });
    return catchUp();
  }
  typedAhead = "";
  if (byKeyboard && document.activeElement === document.body)
    (rulings?.querySelector("button") ?? fresh(".st-key-actions button:enabled"))?.focus({ preventScroll: true });
}

/** After a drawing at the same step. If a roll was refused, what followed it was meant for a later box. */
function stopWaiting() {
  if (fresh(`.st-key-dice ${markup.alert}`)) [typedAhead, awaitedUntil] = ["", 0];
}

/** @param {() => void} action */
async function whenDrawn(action) {
  // The first box that a tab shows comes late, as Streamlit has to fetch its script.
  const lacksItsBox = () => fresh(".st-key-dice") && !fresh(".st-key-dice input");
  const isDrawn = () => document.querySelector(markup.idle) && !lacksItsBox();
  while (!isDrawn()) await new Promise(requestAnimationFrame);
  setTimeout(() => (isDrawn() ? action() : whenDrawn(action)), 30); // another drawing may have begun meanwhile
}

/** @param {Component<typeof shown>} component */
export default function ({ data }) {
  const isNewScene = data.scene !== shown.scene;
  if (isNewScene || data.step !== shown.step) whenDrawn(() => attend(isNewScene));
  else if (data.drawn_at !== shown.drawn_at && isAwaited()) whenDrawn(stopWaiting);
  shown = data;
}
