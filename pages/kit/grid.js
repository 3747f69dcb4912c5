// A table of text boxes, for grid.py. Every edit reports all the rows. Text is only ever set as a value or as textContent.

const newId = () => Math.random().toString(36).slice(2);

function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function makeButton(parent, text, label, onclick) {
  const button = make(parent, "button", { type: "button", textContent: text, onclick });
  if (label) button.title = button.ariaLabel = label;
  return button;
}

const boxesOf = row => [...row.querySelectorAll("input")];
const textOf = box => (box.type === "checkbox" ? (box.checked ? "yes" : "") : box.value);

class Grid {
  constructor(parent) {
    this.root = make(parent, "div", { className: "grid" });
    this.table = make(make(this.root, "div", { className: "scroller" }), "table");
    this.lists = make(this.root, "div");
    this.add = makeButton(this.root, "", "", () => boxesOf(this.addRow(newId()))[0].focus());
    this.add.className = "add";
    this.sent = ""; // the id of the last edit reported
    this.typingIn = null; // a box whose text has not been reported yet
    this.table.addEventListener("input", event => event.isTrusted && (this.typingIn = event.target));
    // As in a spreadsheet, what is typed or pasted into a cell replaces it. A second click places the caret.
    this.table.addEventListener("focusin", event => event.target.select?.());
    this.table.addEventListener("change", () => this.report());
    this.table.addEventListener("paste", event => this.paste(event));
    this.table.addEventListener("keydown", event => this.move(event));
  }

  get rows() {
    return [...this.table.querySelectorAll("tr[data-id]")];
  }

  report(more = {}) {
    const rows = this.rows.map(row => ({ id: row.dataset.id, cells: boxesOf(row).map(textOf) }));
    this.sent = newId();
    this.typingIn = null;
    // This tells gestures.js that an edit is on its way, as typing does.
    this.table.querySelector("input[type=text]")?.dispatchEvent(new Event("input", { bubbles: true }));
    this.send("edit", { id: this.sent, rows, ...more });
  }

  paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text.trim())) return; // one cell's worth is ordinary typing
    event.preventDefault();
    const row = event.target.closest("tr");
    this.report({ paste: { row: this.rows.indexOf(row), column: boxesOf(row).indexOf(event.target), text } });
    // The server lays the cells out. An edit made before it answers would report the rows without them.
    this.setLocked(true);
  }

  setLocked(locked) {
    for (const control of this.root.querySelectorAll("input, button")) {
      control[control.type === "text" ? "readOnly" : "disabled"] = locked;
    }
  }

  move(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
    const box = event.target;
    if (!step || !box.matches("input") || event.isComposing || (box.list && event.key !== "Enter")) return;
    event.preventDefault();
    const row = box.closest("tr");
    const next = this.rows[this.rows.indexOf(row) + step];
    const target = next ? boxesOf(next)[boxesOf(row).indexOf(box)] : box;
    box.blur();
    target.focus();
  }

  drawHeadings() {
    const { columns, rowTitles } = this.data;
    this.table.replaceChildren();
    this.lists.replaceChildren();
    const headings = make(make(this.table, "thead"), "tr");
    if (rowTitles.length) make(headings, "td");
    this.listIds = columns.map(column => {
      make(headings, "th", { scope: "col", textContent: column.title, title: column.help });
      if (!column.options.length) return null;
      const list = make(this.lists, "datalist", { id: newId() });
      column.options.forEach(value => make(list, "option", { value }));
      return list.id;
    });
    if (!rowTitles.length) make(headings, "td");
    this.body = make(this.table, "tbody");
  }

  addRow(id) {
    const { columns, rowTitles, rowNoun } = this.data;
    const row = make(this.body, "tr");
    row.dataset.id = id;
    if (rowTitles.length) make(row, "th", { scope: "row", textContent: rowTitles[this.rows.length - 1] });
    columns.forEach((column, place) => {
      const box = make(make(row, "td"), "input", { type: column.tick ? "checkbox" : "text", autocomplete: "off" });
      Object.assign(box, { spellcheck: false, maxLength: 2000, size: 1, enterKeyHint: "next" });
      if (this.listIds[place]) box.setAttribute("list", this.listIds[place]);
    });
    if (!rowTitles.length) {
      makeButton(make(row, "td", { className: "remove" }), "×", `Remove this ${rowNoun}`, event => {
        if (event.detail > 1) return; // the second click of a double click lands on the next row's button
        row.remove();
        this.report();
      });
    }
    this.fill(row, []);
    return row;
  }

  fill(row, cells) {
    const { columns, rowTitles, fixedRows, styles } = this.data;
    const number = this.rows.indexOf(row);
    row.classList.toggle("fixed", number < fixedRows);
    boxesOf(row).forEach((box, place) => {
      const text = cells[place] ?? "";
      const [kind, shade] = styles[`${number} ${place}`] ?? ["", 0];
      box.ariaLabel = `${columns[place].title}, ${rowTitles[number] ?? `row ${number + 1}`}`;
      box.ariaInvalid = null;
      box.parentElement.className = kind;
      box.parentElement.style.setProperty("--shade", shade);
      box.style.setProperty("--letters", Math.max(columns[place].width, Math.min(text.length, 22)));
      if (box.type === "checkbox") {
        box.checked = /^(y|true|x|1|secret)/i.test(text);
      } else if (box !== this.typingIn && box.value !== text) {
        box.value = text;
        if (box === document.activeElement) box.select();
      }
    });
  }

  drawRows() {
    const wanted = new Set(this.data.rows.map(row => row.id));
    const isInUse = row => row.contains(this.typingIn) || !boxesOf(row).some(textOf);
    this.rows.filter(row => !wanted.has(row.dataset.id) && !isInUse(row)).forEach(row => row.remove());
    for (const { id, cells } of this.data.rows) {
      this.fill(this.rows.find(row => row.dataset.id === id) ?? this.addRow(id), cells);
    }
  }

  // The message goes right under the row at fault, so that it is in view.
  drawFault() {
    const { fault, rows, columns } = this.data;
    const old = this.table.querySelector("tr.fault");
    const row = fault && this.rows.find(row => row.dataset.id === rows[fault.row]?.id);
    const box = row && boxesOf(row)[fault.column];
    if (box) box.ariaInvalid = "true";
    if (old && fault && old.dataset.about === JSON.stringify(fault)) return;
    old?.remove();
    if (!fault) return;
    const line = make(this.body, "tr", { className: "fault" });
    line.dataset.about = JSON.stringify(fault);
    const message = make(make(line, "td", { colSpan: columns.length + 1 }), "div");
    make(message, "p", { role: "alert", textContent: fault.cause });
    make(message, "span", { textContent: "Until it is mended, these edits are not saved. " });
    makeButton(message, "Discard them", "", () => this.report({ discard: true }));
    row ? row.after(line) : this.body.prepend(line);
    if (!this.typingIn) [line, box].forEach(part => part?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  update(data, send) {
    this.send = send;
    if (this.sent && this.sent !== data.heard) return; // the server has yet to hear the latest edit
    const isNewShape = JSON.stringify(data.columns) !== JSON.stringify(this.data?.columns);
    this.data = data;
    if (isNewShape) this.drawHeadings();
    this.table.ariaLabel = data.title;
    this.add.textContent = `+ Add a ${data.rowNoun}`;
    this.add.hidden = data.rowTitles.length > 0;
    this.setLocked(false);
    this.drawRows();
    this.drawFault();
  }
}

export default function ({ data, parentElement, setStateValue }) {
  if (!parentElement.grid?.root.isConnected) parentElement.grid = new Grid(parentElement);
  parentElement.grid.update(data, setStateValue);
}
