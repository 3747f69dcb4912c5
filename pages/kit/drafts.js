// Keeps each box's text until the server has taken it, and puts it back on the next visit.

import markup from "./markup.json" with { type: "json" };

const PREFIX = "warcouncil.draft.";
const WIDGET = `:is(${markup.textInput}, ${markup.textArea}, ${markup.numberInput})`;
const BOX = `${WIDGET} :is(input, textarea):not(${markup.form} *)`;
const LOOK_EVERY_MS = 500;
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Box
 * @typedef {{ before: string, text: string, at: number }} Draft `before` is what the text was typed over
 */

/**
 * My battles says so if storage is full or refused, so a draft can fail quietly.
 * @template T
 * @param {() => T} step
 */
function quietly(step) {
  try {
    return step();
  } catch {
    return null;
  }
}

/** @type {(key: string) => Draft | null} */
const read = key => quietly(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/** @param {string} key */
const forget = key => quietly(() => localStorage.removeItem(key));

/** @type {() => Box[]} */
const boxes = () => Array.from(document.querySelectorAll(BOX));

/**
 * It names the page, the battle and the widget, without the generation that ends the widget's key.
 * @param {Box} box
 */
function keyOf(box) {
  const widget = box.closest(markup.element)?.className.match(/st-key-(\S*?)(-\d{10}\S*)?(\s|$)/)?.[1];
  return `${PREFIX}${location.pathname} ${document.querySelector("h1")?.textContent} ${widget}`;
}

/** @param {Box} box */
const isRefused = box =>
  box.matches("textarea") && box.closest(markup.element)?.nextElementSibling?.querySelector(markup.alert);

// The keys of the drafts that earlier visits left.
const earlier = new Set(quietly(() => Object.keys(localStorage).filter(key => key.startsWith(PREFIX))));
for (const key of earlier) if (Date.now() - (read(key)?.at ?? 0) > KEPT_MS) forget(key);

/** @type {Map<EventTarget | null, { box: Box, key: string, before: string, address: string, sent?: boolean }>} */
const typing = new Map();

/** @param {Event} event */
function noteStart({ target }) {
  const box = boxes().find(box => box === target);
  if (!box || typing.has(box)) return;
  const key = keyOf(box);
  const draft = read(key);
  const before = isRefused(box) && draft ? draft.before : box.value;
  earlier.delete(key);
  typing.set(box, { box, key, before, address: location.href });
}
addEventListener("beforeinput", noteStart, true);

/** @param {Event} event */
function keep({ target }) {
  const typed = typing.get(target);
  if (!typed) return;
  Object.assign(typed, { sent: false, address: location.href });
  const draft = { before: typed.before, text: typed.box.value, at: Date.now() };
  quietly(() => localStorage.setItem(typed.key, JSON.stringify(draft)));
}
addEventListener("input", keep, true);

/**
 * Puts its draft into the box, if the box still holds what that was typed over. Returns whether it did.
 * @param {Box} box
 */
function putBack(box) {
  const key = keyOf(box);
  if (box.disabled || !earlier.delete(key)) return false;
  const draft = read(key);
  forget(key);
  if (box.value !== draft?.before) return false;
  box.focus();
  box.select();
  document.execCommand("insertText", false, draft.text);
  setTimeout(() => box.blur(), 50);
  return true;
}

/** @param {KeyboardEvent | FocusEvent} event */
function noteSending(event) {
  const typed = typing.get(event.target);
  if (!typed) return;
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter";
  const sendsIt = isEnter && (typed.box.matches("input") || event.ctrlKey || event.metaKey);
  if (event.type === "focusout" || sendsIt) typed.sent = true;
}
addEventListener("keydown", noteSending, true);
addEventListener("focusout", noteSending, true);

// A new address shows that the server has taken the text, unless the box says that it was refused.
function forgetWhatIsTaken() {
  for (const { box, key, address, sent } of typing.values()) {
    if (!sent) continue;
    const refused = isRefused(box);
    if (refused || address !== location.href) typing.delete(box);
    if (!refused && address !== location.href) forget(key);
  }
}
addEventListener("pagehide", forgetWhatIsTaken);

setInterval(() => {
  const isTyping = boxes().some(box => box === document.activeElement);
  if (earlier.size && !isTyping && document.querySelector(markup.idle)) boxes().some(putBack);
  forgetWhatIsTaken();
}, LOOK_EVERY_MS);

export default function () {}
