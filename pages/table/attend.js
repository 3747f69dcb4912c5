// At each new step of the table, puts the cursor where the next die is typed, and keeps the keyboard's place.
// A new scene, such as the ending, is brought into view.

let shown = {};
let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

const fresh = selector => [...document.querySelectorAll(selector)].find(it => !it.closest("[data-stale=true]"));

function attend(isNewScene) {
  const dice = fresh(".st-key-dice input");
  const rulings = fresh(".st-key-card-rulings");
  if (rulings) rulings.scrollIntoView({ block: "nearest" });
  else if (isNewScene) document.querySelector(".stMain").scrollTo(0, 0);
  if (dice) dice.focus({ preventScroll: true });
  else if (byKeyboard && document.activeElement === document.body)
    (rulings?.querySelector("button") ?? fresh(".st-key-actions button:enabled"))?.focus({ preventScroll: true });
}

async function whenDrawn(action) {
  while (!document.querySelector("[data-test-script-state=notRunning]")) await new Promise(requestAnimationFrame);
  setTimeout(action, 30);
}

export default function ({ data }) {
  const isNewScene = data.scene !== shown.scene;
  if (isNewScene || data.step !== shown.step) whenDrawn(() => attend(isNewScene));
  shown = data;
}
