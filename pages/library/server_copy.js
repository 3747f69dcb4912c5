// Keeps the server's copy of My battles in step with localStorage. server/copies/exchange.py explains the exchange.
// It goes by requests of its own, so no page waits for the database. What it brings looks like another tab's change.

export const PREFIX = "warcouncil.battle.";
const PAIRING = "warcouncil.copy";
const COOKIE = `${location.protocol === "https:" ? "__Host-" : ""}warcouncil_battles`;
const ROUTES = new URL("my-battles/", location.href);
const SOON_MS = 700;
const USUALLY_MS = 20_000;
const PATIENCE_MS = 20_000;
const MOST_AS_THE_PAGE_CLOSES = 20_000; // characters; a browser finishes only small requests
const CANNOT_BE_SENT = /[\0\p{Surrogate}]/u;

/**
 * What this browser knows of its copy. `agreed` has each entry's revision and fingerprint when the two last matched.
 * @typedef {{
 *   key: string, device: string, epoch: string, isEnded: boolean, agreed: Record<string, [number, string]>,
 *   erased: string[],
 * }} Pairing
 * @typedef {{
 *   epoch: string, is_ended: boolean, accepted: Record<string, number>,
 *   incoming: Record<string, [string | null, number]>, wanted: string[], refused: string[], refusal: string,
 * }} Reply
 * @typedef {{
 *   is_on: boolean, wants_key: boolean, most_bytes: number, most_changes: number,
 *   move: { id: string, key: string } | null,
 * }} CopyOrders
 */

/** @type {CopyOrders} */
let copyOrders;
/** @type {(ids: string[]) => void} */
let onNews;
/** @type {Map<string, string>} The fingerprint of each entry that the server had no room for. */
const refused = new Map();
const troubles = { exchange: "", refusal: "", room: "", move: "" };
let [moveBegun, moveDone, hasBeenAnswered] = ["", "", false];
let [timer, dueAt] = [0, Infinity]; // of the next exchange
let [queue, isQueued] = [Promise.resolve(), false]; // a tab makes one request at a time

export function stored() {
  const keys = Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
  return new Map(keys.map(key => [key.slice(PREFIX.length), localStorage.getItem(key) ?? ""]));
}

/** @param {string} text */
function fingerprint(text) {
  let [one, other] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    other = Math.imul(other ^ (other >>> 15) ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return `${(one >>> 0).toString(36)}.${(other >>> 0).toString(36)}`;
}

/** @param {number} bytes */
const randomHex = bytes =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), byte => byte.toString(16).padStart(2, "0")).join("");

const keyInCookie = () => document.cookie.match(`(?:^|; )${COOKIE}=([0-9a-f]{48})(?:;|$)`)?.[1] ?? "";

/** @returns {Pairing | null} */
function pairing() {
  try {
    const found = JSON.parse(localStorage.getItem(PAIRING) ?? "null");
    return found?.key && found.agreed && found.erased ? found : null;
  } catch {
    return null;
  }
}

/** @param {Pairing} changed */
function keep(changed) {
  localStorage.setItem(PAIRING, JSON.stringify(changed));
  return changed;
}

/** @param {string} key */
const pairWith = (key, isEnded = false) =>
  keep({ key, device: randomHex(8), epoch: "", isEnded, agreed: {}, erased: [] });

/**
 * @param {string} route
 * @param {object} offer
 * @returns {Promise<Reply>}
 */
async function post(route, offer) {
  const [body, giveUp] = [JSON.stringify(offer), new AbortController()];
  const deadline = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const keepalive = document.hidden && body.length < MOST_AS_THE_PAGE_CLOSES;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive };
  const reply = await fetch(new URL(route, ROUTES), { ...request, signal: giveUp.signal })
    .then(response => response.json())
    .catch(() => ({}));
  clearTimeout(deadline);
  if (!("epoch" in reply)) throw new Error(reply.refusal ?? "The server cannot be reached.");
  return reply;
}

/**
 * As many changes as one exchange takes. An entry that is only missing is no change, so the server sends it back.
 * @param {Pairing} paired
 */
function changesToSend({ agreed, erased }) {
  const texts = stored();
  /** @type {[string, string | null][]} */
  const changes = erased.filter(id => !texts.has(id)).map(id => [id, null]);
  let room = copyOrders.most_bytes;
  for (const [id, text] of texts) {
    const print = fingerprint(text);
    if (print === agreed[id]?.[1] || print === refused.get(id) || CANNOT_BE_SENT.test(text)) continue;
    const bytes = new Blob([text]).size;
    if (bytes > copyOrders.most_bytes) {
      refused.set(id, print);
      troubles.refusal = `A battle in the copy may take up to ${copyOrders.most_bytes / 1000} KB.`;
    } else if (bytes <= room) {
      room -= bytes;
      changes.push([id, text]);
    }
  }
  return new Map(changes.filter(([id]) => /^[0-9a-z]{1,32}$/.test(id)).slice(0, copyOrders.most_changes));
}

/**
 * Stores what the server has sent, but for entries that have been changed here since. Returns the ids that it stored.
 * @param {Pairing} paired
 * @param {Map<string, string | null>} sent
 * @param {Reply} reply
 */
function takeIn(paired, sent, reply) {
  /** @type {(id: string, text: string | null, revision: number) => void} */
  const agree = (id, text, revision) => {
    if (text === null) delete paired.agreed[id];
    else paired.agreed[id] = [revision, fingerprint(text)];
  };
  if (reply.epoch !== paired.epoch) Object.assign(paired, { epoch: reply.epoch, agreed: {} });
  paired.isEnded = reply.is_ended;
  paired.erased = paired.erased.filter(id => sent.get(id) !== null);
  if ([...sent.values()].includes(null)) refused.clear(); // there may be room now
  for (const id of reply.wanted) delete paired.agreed[id];
  for (const id of reply.refused) refused.set(id, fingerprint(sent.get(id) ?? ""));
  for (const [id, revision] of Object.entries(reply.accepted)) {
    agree(id, sent.get(id) ?? null, revision);
    refused.delete(id);
  }
  troubles.refusal = reply.refusal || troubles.refusal;
  troubles.room = "";
  const taken = [];
  for (const [id, [text, revision]] of Object.entries(reply.incoming)) {
    const here = localStorage.getItem(PREFIX + id);
    const [agreedAt, print] = paired.agreed[id] ?? [0, ""]; // another tab may have had a later reply
    const isOlder = here === null || (fingerprint(here) === print && agreedAt < revision);
    if (paired.erased.includes(id) || !(sent.has(id) ? here === sent.get(id) : isOlder)) continue;
    try {
      if (text === null) localStorage.removeItem(PREFIX + id);
      else localStorage.setItem(PREFIX + id, text);
      agree(id, text, revision);
      taken.push(id);
    } catch {
      troubles.room = "This browser has no room for some of the battles in it.";
    }
  }
  return taken;
}

// Exchanges until there is nothing left to send. A browser with no battles and no key asks nothing, and gets no cookie.
async function exchange() {
  if (!pairing() && (keyInCookie() || stored().size)) pairWith(keyInCookie() || randomHex(24));
  for (let paired = pairing(), isFirst = true; paired && !paired.isEnded; paired = pairing(), isFirst = false) {
    const [sent, texts] = [changesToSend(paired), stored()];
    if (!isFirst && !sent.size) return;
    const { key, device, epoch } = paired;
    const held = Object.entries(paired.agreed).filter(([id]) => texts.has(id) || sent.has(id));
    const agreed = Object.fromEntries(held.map(([id, [revision]]) => [id, revision]));
    const reply = await post("exchange", { key, device, epoch, agreed, changes: Object.fromEntries(sent) });
    const since = pairing(); // another tab may have changed it
    if (since?.device !== device) return;
    const taken = takeIn(since, sent, reply);
    hasBeenAnswered = true;
    onNews(taken);
    keep(since);
    if (troubles.room) return;
  }
}

/**
 * Erases this browser's copy, and then goes over to the one with this key or, with none, stops keeping one.
 * @param {string} key
 */
async function moveTo(key) {
  if (key && pairing()?.key === key) return;
  const trouble = await exchange().then(() => troubles.room, inWords); // for what only the copy has
  if (key && trouble) throw new Error(trouble);
  const old = pairing();
  if (old && !old.isEnded) await post("erase", { key: old.key, device: old.device });
  pairWith(key || (old?.key ?? randomHex(24)), !key);
  refused.clear();
  troubles.room = "";
}

/** @param {unknown} error */
const inWords = error =>
  error instanceof Error && !(error instanceof DOMException) ? error.message : "This browser's storage cannot be used.";

function exchangeNow() {
  if (isQueued) return queue;
  isQueued = true;
  queue = queue.then(async () => {
    isQueued = false;
    troubles.exchange = await exchange().then(() => "", inWords);
    exchangeIn(USUALLY_MS);
    onNews([]);
  });
  return queue;
}

/**
 * Has an exchange take place within so long. A tab out of sight waits until it is seen again, unless it has changes.
 * @param {number} wait
 */
function exchangeIn(wait) {
  if (dueAt < Date.now() + wait) return;
  clearTimeout(timer);
  dueAt = Date.now() + wait;
  timer = setTimeout(() => {
    dueAt = Infinity;
    if (wait === SOON_MS || !document.hidden) exchangeNow();
  }, wait);
}

/**
 * Call it after each write to My battles.
 * @param {string} id
 * @param {boolean} isErased
 */
export function noteChange(id, isErased) {
  if (!copyOrders.is_on) return;
  const paired = pairing();
  if (paired && !paired.isEnded && isErased !== paired.erased.includes(id))
    keep({ ...paired, erased: isErased ? [...paired.erased, id] : paired.erased.filter(other => other !== id) });
  if (isErased) refused.delete(id);
  exchangeIn(SOON_MS);
}

// What the Start page says of the copy; see `CopyReport`.
export function copyReport() {
  const paired = copyOrders.is_on ? pairing() : null;
  const isEnded = paired?.isEnded ?? false;
  return {
    key: paired?.epoch && !isEnded ? paired.key : "",
    is_ended: isEnded,
    lacks_cookie: hasBeenAnswered && !keyInCookie(),
    trouble: troubles.exchange || troubles.room || (refused.size ? troubles.refusal : ""),
    move_done: moveDone,
    move_trouble: troubles.move,
  };
}

/**
 * Carries out the server's orders. On its first call, it returns the first exchange if that may bring back lost battles.
 * @param {CopyOrders} orders
 * @param {(ids: string[]) => void} tell is called with the entries that have come, or with none if the report may differ
 */
export function keepCopy(orders, tell) {
  const isFirst = !copyOrders?.is_on;
  [copyOrders, onNews] = [orders, tell];
  if (!orders.is_on) return null;
  const { move } = orders;
  if (move && move.id !== moveBegun) {
    moveBegun = move.id;
    queue = queue.then(async () => {
      troubles.move = await moveTo(move.key).then(() => "", inWords);
      troubles.exchange = await exchange().then(() => "", inWords);
      moveDone = move.id;
      onNews([]);
    });
  }
  if (!isFirst) return null;
  const mayRestore = pairing() ? !stored().size : keyInCookie();
  const first = exchangeNow();
  return mayRestore ? first : null;
}

// Coming back to a tab fetches another device's edits, and leaving it sends this one's.
addEventListener("visibilitychange", () => copyOrders?.is_on && exchangeNow());
addEventListener("focus", () => copyOrders?.is_on && exchangeIn(SOON_MS));
