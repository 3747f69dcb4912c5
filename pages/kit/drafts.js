// Keeps the text that is being typed, which the server has yet to hear of, and puts it back on the next visit.

import markup from "./markup.json" with { type: "json" };

const KEY = "warcouncil.draft";
const WIDGET = `:is(${markup.textInput}, ${markup.textArea}, ${markup.numberInput})`;
const BOX = `${WIDGET} :is(input, textarea):not(${markup.form} *)`;
const LOOK_EVERY_MS = 500;

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Box
 * @typedef {{ where: string, label: string, place: number, before: string, text: string }} Draft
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

const forget = () => quietly(() => localStorage.removeItem(KEY));
const where = () => `${location.pathname} ${document.querySelector("h1")?.textContent}`;

/** @type {() => Box[]} */
const boxes = () => Array.from(document.querySelectorAll(BOX));

/** @param {Box} box */
const labelOf = box => box.getAttribute("aria-label") ?? box.labels?.[0]?.textContent;

/** @param {string | undefined} label */
const boxesLabelled = label => boxes().filter(box => labelOf(box) === label);

/** @type {Draft | null} left by an earlier visit */
let earlier = quietly(() => JSON.parse(localStorage.getItem(KEY) ?? "null"));
/** @type {{ box: Box, before: string, address: string, sent?: boolean } | null} */
let typing = null;

/** @param {Event} event */
function noteStart({ target }) {
  const box = boxes().find(box => box === target);
  if (box && typing?.box !== box) typing = { box, before: box.value, address: location.href };
}
addEventListener("beforeinput", noteStart, true);

/** @param {Event} event */
function keep({ target }) {
  if (typing?.box !== target) return;
  typing.sent = false;
  const { box, before } = typing;
  const label = labelOf(box);
  const draft = { where: where(), label, place: boxesLabelled(label).indexOf(box), before, text: box.value };
  quietly(() => localStorage.setItem(KEY, JSON.stringify(draft)));
}
addEventListener("input", keep, true);

/**
 * It goes back only into the same box of the same battle, and only if that still holds what it was typed over.
 * @param {Draft} draft
 */
function putBack(draft) {
  const box = draft.where === where() && boxesLabelled(draft.label)[draft.place];
  if (!box || box.disabled) return;
  earlier = null;
  forget();
  if (box.value !== draft.before) return;
  box.focus();
  box.select();
  document.execCommand("insertText", false, draft.text);
  setTimeout(() => box.blur(), 50);
}

/** @param {KeyboardEvent | FocusEvent} event */
function noteSending(event) {
  if (typing?.box !== event.target) return;
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter";
  const sendsIt = isEnter && (typing.box.matches("input") || event.ctrlKey || event.metaKey);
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
  if (earlier && document.querySelector(markup.idle)) putBack(earlier);
  forgetIfTaken();
}, LOOK_EVERY_MS);

export default function () {}
