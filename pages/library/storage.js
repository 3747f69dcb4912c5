// Carries out the server's writes to localStorage, and reports what is there. storage.py explains the exchange.

import { copyReport, keepCopy, noteChange, PREFIX, stored } from "./server_copy.js";

const BOOKMARK = "warcouncil.open"; // in sessionStorage, which is this tab's own and outlasts a reload
const FIRST_RETRY_MS = 3000;
const RESTORING_MS = 4000; // the longest that a page waits for the server's copy to refill storage that was wiped

/** @typedef {{ key: string, text: string | null, number: number, heard: number }} Write */

/**
 * @type {{
 *   session: string, heard: number, writes: Write[], listing: boolean, bookmark: string,
 *   copy: import("./server_copy.js").CopyOrders,
 * }}
 */
let orders;
/** @type {(report: object) => void} */
let send;
/**
 * @type {{
 *   session: string, reports: number, trouble: string, lastOpen: string, before: Map<string, string>,
 *   texts: Map<string, string | null>, changedIn: Map<string, number>, done: Set<number>,
 * }}
 */
let tab;
let retry = 0;
let isRestoring = false;
let reportedCopy = {};

// Notes the keys that something other than this tab has changed, and says whether there were any.
function findChanges() {
  const texts = stored();
  const keys = new Set([...texts.keys(), ...tab.texts.keys()]);
  const changed = [...keys].filter(key => texts.get(key) !== tab.texts.get(key));
  for (const key of changed) {
    if ((tab.changedIn.get(key) ?? 0) <= orders.heard) tab.before.set(key, tab.texts.get(key) ?? "");
    tab.changedIn.set(key, tab.reports + 1);
  }
  tab.texts = texts;
  return changed.length > 0;
}

/** @param {Write} order */
function write({ key, text, number, heard }) {
  if (tab.done.has(number) || (tab.changedIn.get(key) ?? 0) > heard) return;
  if (text === null) {
    localStorage.removeItem(PREFIX + key);
    tab.texts.delete(key);
  } else {
    localStorage.setItem(PREFIX + key, text);
    tab.texts.set(key, text);
  }
  tab.done.add(number);
  noteChange(key, text === null);
}

const doneWrites = () => orders.writes.map(({ number }) => number).filter(number => tab.done.has(number));

function report(wait = FIRST_RETRY_MS) {
  const unheard = [...tab.changedIn].filter(([, number]) => number > orders.heard);
  const changes = unheard.map(([key, number]) => [key, tab.texts.get(key) ?? null, number]);
  const before = Object.fromEntries(unheard.map(([key]) => [key, tab.before.get(key)]));
  const { session, reports: number, trouble, lastOpen } = tab;
  const copy = copyReport();
  reportedCopy = copy;
  send({ session, number, changes, before, done: doneWrites(), trouble, last_open: lastOpen, server_copy: copy });
  clearTimeout(retry);
  retry = setTimeout(() => orders.heard < tab.reports && report(2 * wait), wait);
}

// While a write is outstanding the address is ahead of its entry, so a reload must not go back to the entry.
function keepBookmark() {
  if (tab.reports === 0) tab.lastOpen = sessionStorage.getItem(BOOKMARK) ?? "";
  if (orders.heard === 0) return;
  sessionStorage.setItem(BOOKMARK, doneWrites().length === orders.writes.length ? orders.bookmark : "");
}

// Only a page that lists My battles says anything of the server's copy. A redraw that nobody asked for could spoil a
// press, so the key of a new copy is news only once it is to be shown.
function hasNewsOfTheCopy() {
  const unwanted = orders.copy.wants_key ? {} : { key: "" };
  const [now, before] = [copyReport(), reportedCopy].map(each => JSON.stringify({ ...each, ...unwanted }));
  return orders.listing && now !== before;
}

function sync() {
  if (isRestoring) return;
  let news = tab.reports === 0 || hasNewsOfTheCopy();
  let trouble = "";
  /** @param {() => void} step */
  const attempt = step => {
    try {
      step();
    } catch (error) {
      trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  };
  attempt(() => (news = findChanges() || news));
  for (const order of orders.writes) attempt(() => write(order));
  attempt(keepBookmark);

  // A report costs a redraw, so one entry that is being edited goes unconfirmed.
  const worthConfirming = doneWrites().length > 1 && orders.heard === tab.reports;
  if (news || worthConfirming || trouble !== tab.trouble) {
    tab.trouble = trouble;
    tab.reports++;
    report();
  }
  document.documentElement.toggleAttribute("data-stored", orders.heard === tab.reports);
}

// Another tab's change shows at once if it bears on this page. A tab out of sight catches up when it is seen again.
/** @param {string[]} ids */
function hearOf(ids) {
  if (orders && !document.hidden && (orders.listing || ids.includes(orders.bookmark.split(" ")[0]))) sync();
}

addEventListener("storage", ({ key }) => hearOf(key?.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
addEventListener("visibilitychange", () => orders && !document.hidden && sync());

/** @param {Component<typeof orders>} component */
export default function ({ data, setTriggerValue }) {
  orders = data;
  send = message => setTriggerValue("report", message);
  if (tab?.session !== data.session) {
    const empty = { texts: new Map(), before: new Map(), changedIn: new Map(), done: new Set() };
    tab = { session: data.session, reports: 0, trouble: "", lastOpen: "", ...empty };
  }
  const restored = keepCopy(data.copy, hearOf);
  if (restored) {
    isRestoring = true;
    Promise.race([restored, new Promise(resolve => setTimeout(resolve, RESTORING_MS))]).then(() => {
      isRestoring = false;
      sync();
    });
  }
  sync();
}
