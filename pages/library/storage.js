// Carries out the server's writes to localStorage, and reports what is there. storage.py explains the exchange.

const PREFIX = "warcouncil.battle.";
const FIRST_RETRY_MS = 3000;

let orders, send, tab, retry;

function stored() {
  const keys = Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
  return new Map(keys.map(key => [key.slice(PREFIX.length), localStorage.getItem(key)]));
}

// Notes the keys that something other than this tab has changed, and says whether there were any.
function findChanges() {
  const texts = stored();
  const keys = new Set([...texts.keys(), ...tab.texts.keys()]);
  const changed = [...keys].filter(key => texts.get(key) !== tab.texts.get(key));
  changed.forEach(key => tab.changedIn.set(key, tab.reports + 1));
  tab.texts = texts;
  return changed.length > 0;
}

function write({ key, text, number, heard }) {
  if (tab.done.has(number) || tab.changedIn.get(key) > heard) return;
  if (text === null) {
    localStorage.removeItem(PREFIX + key);
    tab.texts.delete(key);
  } else {
    localStorage.setItem(PREFIX + key, text);
    tab.texts.set(key, text);
  }
  tab.done.add(number);
}

const doneWrites = () => orders.writes.map(({ number }) => number).filter(number => tab.done.has(number));

function report(wait = FIRST_RETRY_MS) {
  const unheard = [...tab.changedIn].filter(([, number]) => number > orders.heard);
  const changes = unheard.map(([key, number]) => [key, tab.texts.get(key) ?? null, number]);
  send({ session: tab.session, number: tab.reports, changes, done: doneWrites(), trouble: tab.trouble });
  clearTimeout(retry);
  retry = setTimeout(() => orders.heard < tab.reports && report(2 * wait), wait);
}

function sync() {
  let news = tab.reports === 0;
  let trouble = "";
  const attempt = step => {
    try {
      step();
    } catch (error) {
      trouble = error.name === "QuotaExceededError" ? "full" : "refused";
    }
  };
  attempt(() => (news = findChanges() || news));
  orders.writes.forEach(order => attempt(() => write(order)));

  // A report costs a redraw, so one entry that is being edited goes unconfirmed.
  const worthConfirming = doneWrites().length > 1 && orders.heard === tab.reports;
  if (news || worthConfirming || trouble !== tab.trouble) {
    tab.trouble = trouble;
    tab.reports++;
    report();
  }
  document.documentElement.toggleAttribute("data-stored", orders.heard === tab.reports);
}

addEventListener("storage", () => orders?.listing && sync());

export default function ({ data, setTriggerValue }) {
  orders = data;
  send = message => setTriggerValue("report", message);
  if (tab?.session !== data.session) {
    tab = { session: data.session, reports: 0, texts: new Map(), changedIn: new Map(), done: new Set(), trouble: "" };
  }
  sync();
}
