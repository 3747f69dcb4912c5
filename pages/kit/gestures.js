// Makes every page's controls do what the hand meant:
// what was typed counts before a press acts, a double click acts once, and a finger can scroll past a slider.

const TAKES_A_COPY = ".stDownloadButton button, button.copy";
const BUTTON = `.stButton button, .stFormSubmitButton button, .stPageLink a, ${TAKES_A_COPY}`;
const TAB = "[role=tab]";
const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [role=combobox])";

const DOUBLE_CLICK_MS = 400;
const PING_AGAIN_MS = 2000;
const REDRAW_MS = 2000; // the longest that a button or link waits for a busy page
const GIVE_UP_MS = 30000;
const SLIDE_PX = 8;

const listen = (types, handler) => types.split(" ").forEach(type => addEventListener(type, handler, true));
const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
const closest = (event, selector) => event.target.closest?.(selector);

async function until(condition, ms) {
  const deadline = performance.now() + ms;
  while (!condition() && performance.now() < deadline) await pause(20);
  return condition();
}

// What is on screen counts first. A box reports only when it is left, and a download or a copy holds what the
// server last drew. So a press that follows an edit is held back until the server has answered a later ping.

const server = { ping: null, answered: 0 };
let typed = false; // text may not have reached the server
let changed = false; // some other edit may not have come back from it
let held = null;
let faultsSeen = [];

listen("input", event => {
  changed = true;
  if (event.target.matches(TEXT_BOX) && !closest(event, ".stForm")) typed = true;
});
listen("pointerup keydown paste", event => {
  if (closest(event, ".stSlider, .stNumberInput, .stButtonGroup, [role=option]")) changed = true;
});

async function leaveTheBox() {
  if (document.activeElement?.matches(TEXT_BOX)) document.activeElement.blur();
  await pause(20);
}

async function serverCaughtUp() {
  const first = Date.now();
  while (Date.now() < first + GIVE_UP_MS) {
    server.ping(Date.now());
    if (await until(() => server.answered >= first, PING_AGAIN_MS)) return true;
  }
  return false;
}

const faults = () => [...document.querySelectorAll(".stMain [role=alert]")];
listen("pointerdown keydown", () => (faultsSeen = faults().map(fault => fault.textContent)));

const isRedrawn = () => document.querySelector("[data-test-script-state=notRunning], [data-stale=false] .awaiting");
const namesakes = text => [...document.querySelectorAll(`${BUTTON}, ${TAB}`)].filter(it => it.textContent === text);

async function hold(control) {
  const text = control.textContent;
  const place = namesakes(text).indexOf(control);
  held = control;
  document.documentElement.dataset.holding = "";
  await leaveTheBox();
  const caughtUp = await serverCaughtUp();
  await until(isRedrawn, control.matches(TAKES_A_COPY) ? GIVE_UP_MS : REDRAW_MS);
  await pause(50); // a redrawn component takes its new data a moment later
  if (held !== control) return; // something else was pressed since
  held = null;
  if (caughtUp) {
    typed = changed = false;
    // If the typing was refused, going on would lose it before the reason could be read.
    const refusal = faults().find(fault => !faultsSeen.includes(fault.textContent));
    if (refusal) refusal.scrollIntoView({ block: "center" });
    else (control.isConnected ? control : namesakes(text)[place])?.click();
  }
  await pause(20);
  if (!held) delete document.documentElement.dataset.holding;
}

listen("pointerdown mousedown", event => {
  if (typed && closest(event, TAB)) event.stopPropagation(); // a tab would open before the click
});
listen("click", event => {
  const control = closest(event, `${BUTTON}, ${TAB}`);
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.detail && control.matches(BUTTON)) shield(event, control);
  if (typed || (changed && control.matches(TAKES_A_COPY))) {
    event.preventDefault();
    event.stopPropagation();
    if (held !== control) hold(control);
  }
});

// A double click acts once: its second click lands on an unseen patch, whatever has moved in beneath it.
// The patch stays until the page has answered the first.

async function shield({ clientX, clientY, pointerType }, control) {
  const patch = document.body.appendChild(document.createElement("div"));
  patch.className = pointerType === "mouse" ? "shield" : "shield for-a-finger";
  Object.assign(patch.style, { left: `${clientX}px`, top: `${clientY}px` });
  let answered = !control.matches(".stButton button"); // nothing else is sure to change the page
  const watcher = new MutationObserver(() => (answered = true));
  watcher.observe(document.querySelector(".stMain"), { subtree: true, childList: true, characterData: true });
  await pause(DOUBLE_CLICK_MS);
  await until(() => answered && isRedrawn() && !held, REDRAW_MS);
  await pause(50); // on a busy page, a tap may be queued behind this
  watcher.disconnect();
  patch.remove();
}

listen("pointerdown pointerup mousedown mouseup click", event => {
  if (!closest(event, ".shield")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});

// A slider hears of a finger only once it moves sideways. A tap still reaches it, as the mouse events that follow.

const SLIDER = ".stSlider [role=group]";
let finger = null;
let endsTyping = false;

listen("pointerdown touchstart", event => {
  if (!event.isTrusted || event.pointerType === "mouse" || !closest(event, SLIDER)) return;
  event.stopPropagation();
  if (event.type !== "pointerdown") return;
  finger = event;
  endsTyping = document.activeElement.matches(TEXT_BOX);
});
// A tap to put the keyboard away does nothing else, wherever it lands.
listen("touchend", event => {
  if (!endsTyping) return;
  endsTyping = false;
  if (event.cancelable) event.preventDefault();
  if (document.activeElement.matches(TEXT_BOX)) document.activeElement.blur();
});
listen("pointermove", event => {
  if (event.pointerId !== finger?.pointerId) return;
  const across = Math.abs(event.clientX - finger.clientX);
  if (across > SLIDE_PX && across > 2 * Math.abs(event.clientY - finger.clientY)) {
    const { pointerId, pointerType, clientX, clientY } = event;
    const track = closest(finger, SLIDER).firstElementChild;
    finger = null;
    track.dispatchEvent(new PointerEvent("pointerdown", { pointerId, pointerType, clientX, clientY, bubbles: true }));
  }
});
listen("pointerup pointercancel", () => (finger = null));

// The folded navigation closes as a menu does: on a choice, a tap elsewhere, or Escape.

listen("click keydown", event => {
  const closes = event.type === "click" ? !closest(event, ".menu") : event.key === "Escape";
  if (closes) document.querySelector(".menu[open]")?.removeAttribute("open");
});

let showing;

export default function ({ data, setTriggerValue }) {
  server.ping = number => setTriggerValue("ping", number);
  server.answered = data.answered;
  // Another page, or another battle, starts at the top.
  if (showing && showing !== data.showing) document.querySelector(".stMain")?.scrollTo(0, 0);
  showing = data.showing;
  document.documentElement.dataset.guarded = "";
}
