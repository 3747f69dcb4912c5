// At each new step of the table, puts the cursor where the next die is typed, and keeps the keyboard's place.

let step;
let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

const fresh = selector => [...document.querySelectorAll(selector)].find(it => !it.closest("[data-stale=true]"));

function attend() {
  const dice = fresh(".st-key-dice input");
  const rulings = fresh(".st-key-card-rulings");
  if (rulings) rulings.scrollIntoView({ block: "nearest" });
  if (dice) dice.focus({ preventScroll: true });
  else if (byKeyboard && document.activeElement === document.body)
    (rulings?.querySelector("button") ?? fresh(".st-key-actions button:enabled"))?.focus({ preventScroll: true });
}

async function whenDrawn(action) {
  while (!document.querySelector("[data-test-script-state=notRunning]")) await new Promise(requestAnimationFrame);
  setTimeout(action, 30);
}

export default function ({ data }) {
  if (data.step !== step) whenDrawn(attend);
  step = data.step;
}
