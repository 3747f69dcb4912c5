// Keeps the text that is being typed, which the server has yet to hear of, and puts it back on the next visit.

const KEY = "warcouncil.draft";
const BOX = ":is(.stTextInput, .stTextArea, .stNumberInput) :is(input, textarea):not(.stForm *)";
const LOOK_EVERY_MS = 500;

// My battles says so if storage is full or refused, so a draft can fail quietly.
function quietly(step) {
  try {
    return step();
  } catch {
    return null;
  }
}

const forget = () => quietly(() => localStorage.removeItem(KEY));
const labelOf = box => box.getAttribute("aria-label") ?? box.labels[0]?.textContent;
const boxesLabelled = label => [...document.querySelectorAll(BOX)].filter(box => labelOf(box) === label);
const where = () => `${location.pathname} ${document.querySelector("h1")?.textContent}`;

let earlier = quietly(() => JSON.parse(localStorage.getItem(KEY))); // left by an earlier visit
let typing = null;

addEventListener("beforeinput", ({ target: box }) => {
  if (box.matches(BOX) && typing?.box !== box) typing = { box, before: box.value, address: location.href };
}, true);

addEventListener("input", ({ target: box }) => {
  if (typing?.box !== box) return;
  typing.sent = false;
  const label = labelOf(box);
  const draft = { where: where(), label, place: boxesLabelled(label).indexOf(box), before: typing.before, text: box.value };
  quietly(() => localStorage.setItem(KEY, JSON.stringify(draft)));
}, true);

// It goes back only into the same box of the same battle, and only if that still holds what it was typed over.
function putBack() {
  const box = earlier.where === where() && boxesLabelled(earlier.label)[earlier.place];
  if (!box || box.disabled) return;
  const { before, text } = earlier;
  earlier = null;
  forget();
  if (box.value !== before) return;
  box.focus();
  box.select();
  document.execCommand("insertText", false, text);
  setTimeout(() => box.blur(), 50);
}

function noteSending(event) {
  if (typing?.box !== event.target) return;
  const sendsIt = event.key === "Enter" && (event.target.matches("input") || event.ctrlKey || event.metaKey);
  if (event.type === "focusout" || sendsIt) typing.sent = true;
}
addEventListener("keydown", noteSending, true);
addEventListener("focusout", noteSending, true);

// A new address shows that the server has taken the text.
function forgetIfTaken() {
  if (typing?.sent && typing.address !== location.href) {
    typing = null;
    forget();
  }
}
addEventListener("pagehide", forgetIfTaken);

setInterval(() => {
  if (earlier && document.querySelector("[data-test-script-state=notRunning]")) putBack();
  forgetIfTaken();
}, LOOK_EVERY_MS);

export default function () {}
