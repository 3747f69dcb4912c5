// Keeps a phone or the big screen in step with its table. The server draws everything; this only asks and swaps.

const RETRY = 1500; // milliseconds between tries, while out of touch
const PAUSE = 30; // between two requests while in touch, as the server holds each until it has news
const PATIENCE = 8000; // for an answer
const TOO_SOON = 400; // a tap this soon after a new question appeared was meant for the one before
const STORED_KEY = "warcouncil.seat";
const LINK_WORDS = { live: "Live", waking: "Catching up…", lost: "Out of touch", closed: "" };

/**
 * @typedef {object} State what the server draws
 * @property {number | ""} revision
 * @property {number} step the revision at which the present question was put
 * @property {boolean} lacks_figures
 * @property {string} title
 * @property {string} corner
 * @property {Record<string, string>} parts HTML, by name
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

const IDS = ["title", "corner", "link", "parts", "code", "message"];
const [title, corner, link, parts, codeBox, message] = IDS.map(id => all(`#${id}`)[0]);
const diceBox = () => parts.querySelector(/** @type {"input"} */ ("[name=dice]"));
const code = new URLSearchParams(location.search).get("r") ?? "";
const address = `${location.pathname}/state?r=${encodeURIComponent(code)}`;
const keyHeader = document.body.matches(".join") ? { "Warcouncil-Seat": ownKey() } : undefined;
const drawn = new WeakMap(); // the HTML that each part was last given

/** @type {State} */
let shown = { revision: "", step: 0, lacks_figures: false, title: "", corner: "", parts: {} };
let sent = 0; // how many requests have been sent or answered, to tell when a poll has been overtaken
let sending = Promise.resolve();
let lastRequest = ""; // while it is on its way
let rollsOnTheirWay = 0; // while there are any, what is being typed is meant for the next box
let lastRollWasTaken = true;
let wake = () => {};
let messageTimer = 0;
let tooSoonTimer = 0;

// The key that holds this phone's seats: the cookie's, or else the stored one, or else a new one.
function ownKey() {
  const bytes = Array.from(crypto.getRandomValues(new Uint8Array(24)));
  const fresh = bytes.map(byte => byte.toString(16).padStart(2, "0")).join("");
  /** @type {(...kept: (string | null | undefined)[]) => string} */
  const firstKey = (...kept) => kept.find(key => /^[0-9a-f]{48}$/.test(key ?? "")) ?? fresh;
  let key = firstKey(document.body.dataset.key, history.state);
  try {
    key = firstKey(document.body.dataset.key, localStorage.getItem(STORED_KEY), key);
    localStorage.setItem(STORED_KEY, key);
  } catch {
    history.replaceState(key, ""); // a browser that stores nothing still keeps this over a reload
  }
  return key;
}

/** @param {string} text */
function say(text, lasting = false) {
  clearTimeout(messageTimer);
  message.textContent = text;
  if (!lasting) messageTimer = setTimeout(() => (message.textContent = ""), 6000);
}

/** @param {keyof typeof LINK_WORDS} state */
function setLink(state, why = "") {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  link.textContent = LINK_WORDS[state];
  say(why, true);
}

/**
 * Replaces a part's content, and keeps what was unfolded and where the keyboard was.
 * @param {HTMLElement} part
 * @param {string} html
 */
function refill(part, html) {
  const controls = () => all("button, summary, input", part);
  const focused = controls().findIndex(control => control.matches(":focus"));
  const unfolded = all("details[open] > summary", part).map(summary => summary.textContent);
  part.innerHTML = html;
  drawn.set(part, html);
  for (const summary of all("summary", part)) {
    summary.parentElement?.toggleAttribute("open", unfolded.includes(summary.textContent));
  }
  controls()[focused]?.focus({ preventScroll: true });
}

function ignoreTapsBriefly() {
  clearTimeout(tooSoonTimer);
  document.body.dataset.fresh = "yes";
  tooSoonTimer = setTimeout(() => delete document.body.dataset.fresh, TOO_SOON);
}

/** @param {State} state */
function draw(state) {
  const isNewStep = state.step !== shown.step;
  const wasTyping = document.activeElement === diceBox();
  const typedAhead = rollsOnTheirWay ? (diceBox()?.value ?? "") : "";
  const isNewTurnOrSeat = state.title !== shown.title;
  if (isNewStep && shown.step) ignoreTapsBriefly();
  shown = state;
  parts.setAttribute("aria-busy", `${state.lacks_figures}`);
  title.textContent = state.title;
  document.title = `${state.title} · War Council`;
  corner.textContent = state.corner;

  const wanted = Object.entries(state.parts).map(([name, html]) => [`part-${name}`, html]);
  for (const part of [...parts.children]) if (!wanted.some(([id]) => id === part.id)) part.remove();
  wanted.forEach(([id, html], place) => {
    const part = document.getElementById(id) ?? Object.assign(document.createElement("div"), { id });
    if (parts.children[place] !== part) parts.insertBefore(part, parts.children[place] ?? null);
    if (drawn.get(part) !== html) refill(part, html);
  });

  if (isNewTurnOrSeat) scrollTo(0, 0);
  if (isNewStep)
    parts.querySelector("#part-question button")?.closest("#part-question")?.scrollIntoView({ block: "nearest" });
  const box = diceBox();
  if (box && typedAhead) box.value = typedAhead;
  if (isNewStep && wasTyping) box?.focus();
  dispatchEvent(new Event("drawn"));
}

/**
 * The server's answer with its status, or a status of 0 if there was none.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{ status: number, refusal?: string } & (State | { parts?: undefined })>}
 */
async function ask(url, options = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    const headers = { ...options.headers, ...keyHeader };
    const response = await fetch(url, { ...options, headers, signal: patience.signal });
    return { ...(response.status === 204 ? {} : await response.json()), status: response.status };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

function askForCode(why = "") {
  parts.replaceChildren(Object.assign(document.createElement("p"), { textContent: why }));
  codeBox.hidden = false;
  setLink("closed");
}

async function poll() {
  for (;;) {
    const sentBefore = sent;
    const wait = document.body.dataset.link === "live" ? "&wait" : "";
    const answer = await ask(`${address}&seen=${shown.revision}${shown.lacks_figures ? "&figures" : ""}${wait}`);
    if (answer.status === 403 || answer.status === 404) return askForCode(answer.refusal);
    const isLive = answer.status === 200 || answer.status === 204;
    if (isLive) setLink("live");
    else
      setLink("lost", `${answer.refusal ?? "The table cannot be reached, so this may be out of date."} Still trying…`);
    if (answer.parts && sent === sentBefore) draw(answer);
    await new Promise(resolve => {
      wake = () => resolve(null);
      if (!document.hidden) setTimeout(resolve, isLive ? PAUSE : RETRY);
    });
  }
}

/**
 * Sends a request at once, draws the answer, and says whether it was taken.
 * @param {object} request
 * @param {State["revision"]} seen
 */
async function post(request, seen) {
  const body = JSON.stringify({ ...request, seen });
  sent++;
  const answer = await ask(address, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  sent++;
  if (answer.parts) draw(answer);
  if (answer.status === 200) say("");
  else say(answer.refusal ?? "That may not have reached the table. When this page is live, check it.");
  return answer.status === 200;
}

/**
 * Requests go one at a time, so quick taps arrive in order and each follows from the one before.
 * @param {object} request
 * @param {Element} control
 */
function send(request, control) {
  const { revision, step } = shown;
  const text = JSON.stringify(request);
  if (text === lastRequest) return;
  lastRequest = text;
  control.classList.add("sending");
  sending = sending.then(async () => {
    await post(request, shown.step === step ? shown.revision : revision);
    if (lastRequest === text) lastRequest = "";
    control.classList.remove("sending");
  });
}

/**
 * Empties the box at once, so that the next roll can be typed, and even entered, before its own box is drawn.
 * @param {HTMLInputElement} box
 */
function sendRoll(box) {
  const { value: dice, form } = box;
  const { revision } = shown;
  const isTypedAhead = rollsOnTheirWay++ > 0;
  box.value = "";
  form?.classList.add("sending");
  sending = sending.then(async () => {
    if (!isTypedAhead || (lastRollWasTaken && diceBox())) {
      lastRollWasTaken = await post({ dice }, isTypedAhead ? shown.revision : revision);
      if (!lastRollWasTaken && box.isConnected) box.value = dice;
    } else if (lastRollWasTaken) say(`${dice} was not entered, as your dice are not wanted yet.`);
    rollsOnTheirWay--;
    form?.classList.remove("sending");
  });
}

parts.addEventListener("click", event => {
  const button = event.target instanceof Element && event.target.closest("[data-send]");
  const isSecondOfADoubleClick = event.detail > 1;
  if (!button || isSecondOfADoubleClick || document.body.dataset.fresh) return;
  const alreadyStands = button.matches("[aria-pressed=true]:not(.main)") && !lastRequest;
  if (!alreadyStands) send(JSON.parse(button.getAttribute("data-send") ?? ""), button);
});
parts.addEventListener("submit", event => {
  event.preventDefault();
  const box = diceBox();
  if (box && (box.value || !rollsOnTheirWay)) sendRoll(box);
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.request)) return;
  const { move } = JSON.parse(form.dataset.request);
  for (const [name, figure] of new FormData(form)) move[name] = Number(figure);
  send({ move }, form);
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (document.body.dataset.link === "live") setLink("waking");
  wake();
});
addEventListener("online", () => wake());
if (code.trim()) poll();
else askForCode();
