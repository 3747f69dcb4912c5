// Puts sampled figures into the page's slots as they arrive, and asks for more for as long as any are on their way.

/** @type {Record<string, string>} HTML, by the slot's id */
let filled = {};
let asked = "";
const given = new WeakMap(); // the HTML that each slot was last given

function fill() {
  for (const [id, html] of Object.entries(filled)) {
    const slot = document.getElementById(id);
    if (slot && given.get(slot) !== html) {
      given.set(slot, html);
      slot.innerHTML = html;
    }
  }
}

// A slot in a closed panel is not in the page until that opens.
new MutationObserver(fill).observe(document.body, { subtree: true, childList: true });

/** @param {Component<{ filled: Record<string, string>, ticket: string }>} component */
export default function ({ data, setTriggerValue }) {
  filled = data.filled;
  fill();
  if (data.ticket && data.ticket !== asked) setTriggerValue("ticket", data.ticket);
  asked = data.ticket;
}
