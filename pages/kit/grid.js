// A table of text boxes, for grid.py. Every edit reports all the rows. Text is only ever set as a value or as textContent.

/**
 * @typedef {HTMLTableRowElement} Row
 * @typedef {object} Data as `Grid.draw` sends it
 * @property {string} title
 * @property {{ title: string, width: number, help: string, options: string[], tick: boolean }[]} columns
 * @property {{ id: string, cells: string[] }[]} rows
 * @property {string[]} rowTitles
 * @property {string} rowNoun
 * @property {number} fixedRows
 * @property {Record<string, [string, number]>} styles
 * @property {{ cause: string, row?: number, column?: number } | null} fault
 * @property {string} heard
 */

const newId = () => Math.random().toString(36).slice(2);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 */
function makeButton(parent, text, label, onclick) {
  const button = make(parent, "button", { type: "button", textContent: text, onclick });
  if (label) button.title = button.ariaLabel = label;
  return button;
}

/** @param {Row} row */
const boxesOf = row => [...row.querySelectorAll("input")];

/** @param {HTMLInputElement} box */
const textOf = box => (box.type === "checkbox" ? (box.checked ? "yes" : "") : box.value);

class Grid {
  /** @param {Component<Data>} component */
  constructor({ data, parentElement: parent, setStateValue }) {
    this.data = data;
    this.send = setStateValue;
    this.root = make(parent, "div", { className: "grid" });
    this.table = make(make(this.root, "div", { className: "scroller" }), "table");
    this.head = make(this.table, "thead");
    this.body = make(this.table, "tbody");
    this.lists = make(this.root, "div");
    /** @type {(string | null)[]} */
    this.listIds = [];
    this.add = makeButton(this.root, "", "", () => boxesOf(this.addRow(newId()))[0].focus());
    this.add.className = "add";
    this.sent = ""; // the id of the last edit reported
    /** @type {HTMLInputElement | null} a box whose text has not been reported yet */
    this.typingIn = null;
    this.table.addEventListener("input", event => {
      if (event.isTrusted) this.typingIn = this.cellOf(event)?.box ?? null;
    });
    // As in a spreadsheet, what is typed or pasted into a cell replaces it. A second click places the caret.
    this.table.addEventListener("focusin", event => this.cellOf(event)?.box.select());
    this.table.addEventListener("change", () => this.report());
    this.table.addEventListener("paste", event => this.paste(event));
    this.table.addEventListener("keydown", event => this.move(event));
    this.drawHeadings();
  }

  get rows() {
    return [...this.body.rows].filter(row => row.dataset.id);
  }

  /**
   * The box that an event befell, and its place.
   * @param {Event} event
   */
  cellOf({ target: box }) {
    if (!(box instanceof HTMLInputElement)) return null;
    const row = this.rows.findIndex(row => row.contains(box));
    return { box, row, column: boxesOf(this.rows[row]).indexOf(box) };
  }

  report(more = {}) {
    const rows = this.rows.map(row => ({ id: row.dataset.id, cells: boxesOf(row).map(textOf) }));
    this.sent = newId();
    this.typingIn = null;
    // This tells gestures.js that an edit is on its way, as typing does.
    this.table.querySelector("input[type=text]")?.dispatchEvent(new Event("input", { bubbles: true }));
    this.send("edit", { id: this.sent, rows, ...more });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const cell = this.cellOf(event);
    if (!cell || !/[\t\n]/.test(text.trim())) return; // one cell's worth is ordinary typing
    event.preventDefault();
    this.report({ paste: { row: cell.row, column: cell.column, text } });
    // The server lays the cells out. An edit made before it answers would report the rows without them.
    this.setLocked(true);
  }

  /** @param {boolean} locked */
  setLocked(locked) {
    for (const box of this.root.querySelectorAll("input")) box[box.type === "text" ? "readOnly" : "disabled"] = locked;
    for (const button of this.root.querySelectorAll("button")) button.disabled = locked;
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
    const cell = this.cellOf(event);
    if (!step || !cell || event.isComposing || (cell.box.list && event.key !== "Enter")) return;
    event.preventDefault();
    const next = this.rows[cell.row + step];
    const target = next ? boxesOf(next)[cell.column] : cell.box;
    cell.box.blur();
    target.focus();
  }

  drawHeadings() {
    const { columns, rowTitles } = this.data;
    for (const part of [this.head, this.body, this.lists]) part.replaceChildren();
    const headings = make(this.head, "tr");
    if (rowTitles.length) make(headings, "td");
    this.listIds = columns.map(column => {
      make(headings, "th", { scope: "col", textContent: column.title, title: column.help });
      if (!column.options.length) return null;
      const list = make(this.lists, "datalist", { id: newId() });
      for (const value of column.options) make(list, "option", { value });
      return list.id;
    });
    if (!rowTitles.length) make(headings, "td");
  }

  /**
   * @param {string} id
   * @param {Row} [above] the row that it goes above, if it is not to be the last
   */
  addRow(id, above) {
    const { columns, rowTitles, rowNoun } = this.data;
    const row = make(this.body, "tr");
    above?.before(row);
    row.dataset.id = id;
    if (rowTitles.length) make(row, "th", { scope: "row", textContent: rowTitles[this.rows.length - 1] });
    columns.forEach((column, place) => {
      const box = make(make(row, "td"), "input", { type: column.tick ? "checkbox" : "text", autocomplete: "off" });
      Object.assign(box, { spellcheck: false, maxLength: 2000, size: 1, enterKeyHint: "next" });
      if (this.listIds[place]) box.setAttribute("list", this.listIds[place]);
    });
    if (!rowTitles.length) {
      const buttons = make(row, "td", { className: "buttons" });
      makeButton(buttons, "+", `Insert a ${rowNoun} above`, event => {
        if (event.detail <= 1) boxesOf(this.addRow(newId(), row))[0].focus();
      });
      makeButton(buttons, "×", `Remove this ${rowNoun}`, event => {
        if (event.detail > 1) return; // the second click of a double click lands on the next row's button
        row.remove();
        this.report();
      });
    }
    this.fill(row, []);
    if (above) for (const each of this.rows) this.label(each);
    return row;
  }

  /** @param {Row} row */
  label(row) {
    const { columns, rowTitles } = this.data;
    const number = this.rows.indexOf(row);
    boxesOf(row).forEach((box, place) => {
      box.ariaLabel = `${columns[place].title}, ${rowTitles[number] ?? `row ${number + 1}`}`;
    });
  }

  /**
   * @param {Row} row
   * @param {string[]} cells
   */
  fill(row, cells) {
    const { columns, rows, fixedRows, styles } = this.data;
    const number = rows.findIndex(({ id }) => id === row.dataset.id); // the server has no blank rows
    row.classList.toggle("fixed", number >= 0 && number < fixedRows);
    this.label(row);
    boxesOf(row).forEach((box, place) => {
      const text = cells[place] ?? "";
      const [kind, shade] = styles[`${number} ${place}`] ?? ["", 0];
      box.ariaInvalid = null;
      const cell = row.querySelectorAll("td")[place];
      cell.className = kind;
      cell.style.setProperty("--shade", `${shade}`);
      box.style.setProperty("--letters", `${Math.max(columns[place].width, Math.min(text.length, 22))}`);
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
    const areAllNew = !this.rows.some(row => wanted.has(row.dataset.id ?? "")) && wanted.size > 0;
    /** @param {Row} row */
    const isInUse = row => row.contains(this.typingIn) || !(areAllNew || boxesOf(row).some(textOf));
    for (const row of this.rows) if (!wanted.has(row.dataset.id ?? "") && !isInUse(row)) row.remove();
    for (const { id, cells } of this.data.rows) {
      this.fill(this.rows.find(row => row.dataset.id === id) ?? this.addRow(id), cells);
    }
  }

  // The message goes right under the row at fault, so that it is in view.
  drawFault() {
    const { fault, rows, columns } = this.data;
    const old = [...this.body.rows].find(row => row.matches(".fault"));
    const row = this.rows.find(row => row.dataset.id === rows[fault?.row ?? -1]?.id);
    const box = row && boxesOf(row)[fault?.column ?? -1];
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
    if (!this.typingIn) for (const part of [line, box]) part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Component<Data>} component */
  update({ data, setStateValue }) {
    this.send = setStateValue;
    if (this.sent && this.sent !== data.heard) return; // the server has yet to hear the latest edit
    const isNewShape = JSON.stringify(data.columns) !== JSON.stringify(this.data.columns);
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

/** @param {Component<Data> & { parentElement: { grid?: Grid } }} component */
export default function (component) {
  const parent = component.parentElement;
  if (!parent.grid?.root.isConnected) parent.grid = new Grid(component);
  parent.grid.update(component);
}
