// Makes every page's controls do what the hand meant:
// what was typed counts before a press acts, a double click acts once, and a finger can scroll past a slider.

import markup from "./markup.json" with { type: "json" };

const NEW_TAB = `${markup.linkButton} a`;
const TAKES_A_COPY = `${markup.downloadButton} button, button.copy, ${NEW_TAB}`;
const BUTTON = `${markup.button} button, ${markup.submitButton} button, ${markup.pageLink} a, ${TAKES_A_COPY}`;
const TAB = "[role=tab]";
const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [role=combobox])";
// These change with no input event.
const SILENT_CONTROL = [markup.slider, markup.numberInput, markup.segments, markup.checkbox, "[role=option]"].join();

const DOUBLE_CLICK_MS = 400;
const PING_AGAIN_MS = 2000;
const REDRAW_MS = 2000; // the longest that a button or link waits for a busy page
const GIVE_UP_MS = 30000;
const SLIDE_PX = 8;

/** @type {<T extends keyof WindowEventMap>(types: T[], handler: (event: WindowEventMap[T]) => void) => void} */
const listen = (types, handler) => {
  for (const type of types) addEventListener(type, handler, true);
};

/** @param {number} ms */
const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(selector: string) => HTMLElement[]} */
const all = selector => Array.from(document.querySelectorAll(selector));

/** @type {(condition: () => unknown, ms: number) => Promise<unknown>} */
const until = async (condition, ms) => {
  const deadline = performance.now() + ms;
  while (!condition() && performance.now() < deadline) await pause(20);
  return condition();
};

const boxInUse = () => all(TEXT_BOX).find(box => box === document.activeElement);

// What is on screen counts first. A box reports only when it is left, and a download, a copy or a link holds what
// the server last drew. So a press that follows an edit is held back until the server has answered a later ping.
// Held presses act in order, and one that cannot act says why.

/**
 * @typedef {object} Press
 * @property {HTMLElement} control
 * @property {string} label
 * @property {number} place among the controls with that label, by which it is found again after a redraw
 * @property {string[]} faultsSeen
 */

const server = { ping: (/** @type {number} */ _number) => {}, answered: 0 };
let typed = false; // text may not have reached the server
let changed = false; // some other edit may not have come back from it
let pressed = false; // nor may what a button did
let isReleasing = false;
/** @type {Press[]} */
const held = [];
/** @type {string[]} */
let faultsSeen = [];

const notice = document.body.appendChild(document.createElement("div"));
Object.assign(notice, { className: "not-pressed", role: "status" });

const faults = () => all(`${markup.main} [role=alert]`);
const isRedrawn = () => document.querySelector(`${markup.idle}, ${markup.fresh} .awaiting`);

/** @param {HTMLElement} control */
const labelOf = control => (control.querySelector(markup.markdown) ?? control).textContent;

/** @param {string} label */
const namesakes = label => all(`${BUTTON}, ${TAB}`).filter(control => labelOf(control) === label);

listen(["input"], event => {
  changed = true;
  if (closest(event, TEXT_BOX) && !closest(event, markup.form)) typed = true;
});
listen(["pointerup", "keydown", "paste"], event => {
  if (closest(event, SILENT_CONTROL)) changed = true;
});
listen(["pointerdown", "keydown"], event => {
  faultsSeen = faults().map(fault => fault.textContent);
  if (notice.textContent && !closest(event, ".shield")) notice.textContent = "";
});

async function serverCaughtUp() {
  const first = Date.now();
  while (Date.now() < first + GIVE_UP_MS) {
    server.ping(Date.now());
    if (await until(() => server.answered >= first, PING_AGAIN_MS)) return true;
  }
  return false;
}

/**
 * Clicks the control once the edits before it have been drawn. If it cannot, it returns the reason.
 * @param {Press} press
 */
async function release({ control, label, place, faultsSeen }) {
  boxInUse()?.blur();
  await pause(20);
  typed = changed = pressed = false;
  const ms = control.matches(TAKES_A_COPY) ? GIVE_UP_MS : REDRAW_MS;
  if (!(await serverCaughtUp())) {
    typed = changed = true;
    return "the server has not answered. Try again";
  }
  await until(isRedrawn, ms);
  await pause(50); // a redrawn component takes its new data a moment later

  // If the typing was refused, going on would lose it before the reason could be read.
  const refusal = faults().find(fault => !faultsSeen.includes(fault.textContent));
  refusal?.scrollIntoView({ block: "center" });
  if (refusal) return "what you typed was not accepted";

  const redrawn = control.isConnected ? control : namesakes(label)[place];
  if (!redrawn || redrawn.matches(":disabled")) return "the page changed first";
  isReleasing = true;
  redrawn.click();
  isReleasing = false;
  return "";
}

/** @param {HTMLElement} control */
async function hold(control) {
  if (held.some(press => press.control === control)) return; // pressed again in impatience
  const label = labelOf(control);
  held.push({ control, label, place: namesakes(label).indexOf(control), faultsSeen });
  if (held.length > 1) return;
  document.documentElement.dataset.holding = "";
  while (held.length) {
    const whyNot = await release(held[0]);
    if (whyNot) notice.textContent += `“${held[0].label}” was not pressed, because ${whyNot}. `;
    // A ping straight after a press could take its place on the server.
    await pause(held.length > 1 ? DOUBLE_CLICK_MS : 20);
    held.shift();
  }
  delete document.documentElement.dataset.holding;
}

listen(["pointerdown", "mousedown"], event => {
  if ((typed || held.length) && closest(event, TAB)) event.stopPropagation(); // a tab would open before the click
});
listen(["click", "auxclick"], event => {
  const control = closest(event, `${BUTTON}, ${TAB}`);
  if (!control || event.button > 1) return;
  // An old link to the players' screen may hold a secret, so it waits for every edit, however it is opened.
  const isNewTab = control.matches(NEW_TAB);
  if (!isNewTab && (event.button || event.ctrlKey || event.metaKey || event.shiftKey)) return;
  const mustWait = typed || held.length || (changed && control.matches(TAKES_A_COPY)) || (pressed && isNewTab);
  if (control.matches(`${markup.button} button`)) pressed = true;
  if (isReleasing) return;
  if (event.detail && control.matches(BUTTON)) shield(event, control);
  if (mustWait) {
    event.preventDefault();
    event.stopPropagation();
    hold(control);
  }
});

// A double click acts once: its second click lands on an unseen patch, whatever has moved in beneath it.
// The patch stays until the page has answered the first.

/**
 * @param {PointerEvent} click
 * @param {HTMLElement} control
 */
async function shield({ clientX, clientY, pointerType }, control) {
  const patch = document.body.appendChild(document.createElement("div"));
  patch.className = pointerType === "mouse" ? "shield" : "shield for-a-finger";
  Object.assign(patch.style, { left: `${clientX}px`, top: `${clientY}px` });
  let answered = !control.matches(`${markup.button} button`); // nothing else is sure to change the page
  const watcher = new MutationObserver(() => (answered = true));
  watcher.observe(all(markup.main)[0], { subtree: true, childList: true, characterData: true });
  await pause(DOUBLE_CLICK_MS);
  await until(() => answered && isRedrawn() && !held.length, REDRAW_MS);
  await pause(50); // on a busy page, a tap may be queued behind this
  watcher.disconnect();
  patch.remove();
}

listen(["pointerdown", "pointerup", "mousedown", "mouseup", "click"], event => {
  if (!closest(event, ".shield")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});

// A slider hears of a finger only once it moves sideways. A tap still reaches it, as the mouse events that follow.

/** @type {PointerEvent | null} */
let finger = null;
let endsTyping = false;
let isSliding = false;

// Otherwise the browser takes a quick slide for a flick of the page, and spends the next tap on stopping it.
/** @param {TouchEvent} event */
const claimTheSlide = event => isSliding && event.cancelable && event.preventDefault();

listen(["pointerdown", "touchstart"], event => {
  const isPointer = event instanceof PointerEvent;
  if (!event.isTrusted || (isPointer && event.pointerType === "mouse") || !closest(event, markup.sliderTrack)) return;
  event.stopPropagation();
  if (!isPointer) return;
  finger = event;
  isSliding = false;
  closest(event, markup.sliderTrack)?.addEventListener("touchmove", claimTheSlide, { passive: false });
  endsTyping = Boolean(boxInUse());
});
// A tap to put the keyboard away does nothing else, wherever it lands.
listen(["touchend"], event => {
  if (!endsTyping) return;
  endsTyping = false;
  if (event.cancelable) event.preventDefault();
  boxInUse()?.blur();
});
listen(["pointermove"], ({ pointerId, pointerType, clientX, clientY }) => {
  if (pointerId !== finger?.pointerId) return;
  const across = Math.abs(clientX - finger.clientX);
  if (across > SLIDE_PX && across > 2 * Math.abs(clientY - finger.clientY)) {
    const track = closest(finger, markup.sliderTrack)?.firstElementChild;
    finger = null;
    isSliding = true;
    track?.dispatchEvent(new PointerEvent("pointerdown", { pointerId, pointerType, clientX, clientY, bubbles: true }));
  }
});
listen(["pointerup", "pointercancel"], () => (finger = null));

// A help mark sits inside its switch's label, but a press on it asks only for the help.
// The event must still reach the mark, which opens the help, so it is stopped on its way back up.

listen(["pointerdown", "pointerup", "click", "keydown"], event => {
  const mark = closest(event, `${markup.checkbox} ${markup.helpMark}`);
  if (mark && event.type === "click") event.preventDefault();
  mark?.addEventListener(event.type, rising => rising.stopPropagation(), { once: true });
});

// The pencil beside the battle's name opens a box that is ready to type in.

listen(["click"], async event => {
  if (!closest(event, ".st-key-name-panel")) return;
  const box = () => /** @type {HTMLInputElement | undefined} */ (all("[class*=st-key-header-name] input")[0]);
  if (await until(() => box()?.value, REDRAW_MS)) box()?.select(); // it is drawn a moment before it has its text
});

// The folded navigation closes as a menu does: on a choice, a tap elsewhere, or Escape.

listen(["click", "keydown"], event => {
  const closes = event instanceof KeyboardEvent ? event.key === "Escape" : !closest(event, ".menu");
  if (closes) document.querySelector(".menu[open]")?.removeAttribute("open");
});

let showing = "";

/** @param {Component<{ answered: number, showing: string }>} component */
export default function ({ data, setTriggerValue }) {
  server.ping = number => setTriggerValue("ping", number);
  server.answered = data.answered;
  // Another page, or another battle, starts at the top.
  if (showing && showing !== data.showing) document.querySelector(markup.main)?.scrollTo(0, 0);
  showing = data.showing;
  document.documentElement.dataset.guarded = "";
}
