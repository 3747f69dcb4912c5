// A button that copies data.text, or else the text of the element with the id data.id.

/**
 * @param {string} text
 * @param {HTMLElement} beside
 */
async function copy(text, beside) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no navigator.clipboard, but a selection can still be copied.
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
    beside.after(box);
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    box.remove();
    beside.focus({ preventScroll: true });
    return copied;
  }
}

/** @param {HTMLElement} parent */
function newButton(parent) {
  const button = parent.appendChild(document.createElement("button"));
  button.type = "button";
  button.append(document.createElement("span"), document.createElement("span"));
  button.children[1].role = "status";
  return button;
}

/** @param {Component<{ label: string, primary: boolean } & ({ text: string } | { id: string })>} component */
export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button") ?? newButton(parentElement);
  const [label, status] = button.children;
  button.className = data.primary ? "copy primary" : "copy";
  label.textContent = data.label;
  button.onclick = async () => {
    const text = "text" in data ? data.text : document.getElementById(data.id)?.textContent;
    status.textContent = text && (await copy(text, button)) ? "Copied" : "Press again";
    setTimeout(() => (status.textContent = ""), 2000);
  };
}
