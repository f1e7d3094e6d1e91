// What the games and figures share. These are classic scripts, because modules do not load from file://.
// Cells are numbered in reading order from 0.

/* exported element, button, chooser, counter, statusLine, revealer, layOut, cellGrid, cellName, flip, plural, keepArrowKeys, setUp */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function button(label, act) {
  const made = element("button", "", label);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {(index: number) => void} choose
 * @returns {HTMLSelectElement}
 */
function chooser(label, names, choose) {
  const made = element("select", "", ...names.map((name) => new Option(name)));
  made.ariaLabel = label;
  // Or else Back would restore the choice, but not the board that went with it.
  made.autocomplete = "off";
  made.addEventListener("change", () => choose(made.selectedIndex));
  return made;
}

/**
 * @param {string} label
 * @param {number | string} value
 * @returns {HTMLElement}
 */
function counter(label, value) {
  return element("span", "", element("b", "", String(value)), label);
}

/**
 * A line that screen readers announce, and a way to set it. A verdict scrolls into view.
 * @returns {[HTMLElement, (text: string, mood?: "won" | "wrong") => void]}
 */
function statusLine() {
  const line = element("p", "");
  line.role = "status";
  return [
    line,
    (text, mood) => {
      line.textContent = (mood ? { won: "✓ ", wrong: "✗ " }[mood] : "") + text;
      line.dataset.mood = mood ?? "";
      if (mood) line.scrollIntoView({ block: "nearest" });
    },
  ];
}

/**
 * A button that shows an answer in place of the reader's own, and then gives that back.
 * @param {string} back its label while the answer shows
 * @param {() => void} redraw
 * @returns {{ button: HTMLButtonElement, isOn: boolean, set(isOn: boolean): void }}
 */
function revealer(back, redraw) {
  const label = "Show a best answer";
  const made = {
    button: button(label, () => made.set(!made.isOn)),
    isOn: false,
    /** @param {boolean} isOn */
    set(isOn) {
      made.isOn = isOn;
      made.button.textContent = isOn ? back : label;
      redraw();
    },
  };
  return made;
}

/**
 * Fills `grid` with cells, so many to a row.
 * @template {HTMLElement} Cell
 * @param {HTMLElement} grid
 * @param {string} label
 * @param {number} count
 * @param {number} columns
 * @param {(cell: number) => Cell} make
 * @returns {Cell[]}
 */
function layOut(grid, label, count, columns, make) {
  const cells = Array.from({ length: count }, (_, cell) => make(cell));
  grid.role = "group";
  grid.ariaLabel = label;
  grid.style.setProperty("--columns", String(columns));
  grid.replaceChildren(...cells);
  return cells;
}

/**
 * Fills `grid` with buttons. It is one tab stop, and the arrow keys move within it.
 * @param {HTMLElement} grid
 * @param {string} label
 * @param {number} count
 * @param {number} columns
 * @param {(cell: number) => void} act
 * @param {(cell: number) => HTMLElement[]} [touched] what to mark under the pointer or the cursor
 * @returns {HTMLButtonElement[]}
 */
function cellGrid(grid, label, count, columns, act, touched = () => []) {
  const cells = layOut(grid, label, count, columns, (cell) => button("", () => act(cell)));
  /** @type {HTMLElement[]} */
  let marked = [];
  /** @param {HTMLElement[]} targets */
  function preview(targets) {
    marked.forEach((target) => target.removeAttribute("data-preview"));
    marked = targets;
    marked.forEach((target) => target.setAttribute("data-preview", ""));
  }
  cells.forEach((made, cell) => {
    made.tabIndex = cell === 0 ? 0 : -1;
    made.addEventListener("pointerenter", () => preview(touched(cell)));
    made.addEventListener("pointerleave", () => preview([]));
    made.addEventListener("blur", () => preview([]));
    made.addEventListener("focus", () => {
      cells.forEach((other) => (other.tabIndex = other === made ? 0 : -1));
      preview(touched(cell));
    });
    made.addEventListener("keydown", (event) => {
      /** @type {Record<string, number | undefined>} */
      const steps = {
        ArrowLeft: cell % columns > 0 ? -1 : 0,
        ArrowRight: cell % columns < columns - 1 ? 1 : 0,
        ArrowUp: -columns,
        ArrowDown: columns,
      };
      const step = steps[event.key];
      if (step !== undefined) {
        event.preventDefault();
        cells[cell + step]?.focus();
      }
    });
  });
  return cells;
}

/**
 * @param {number} cell
 * @param {number} side
 * @returns {string}
 */
function cellName(cell, side) {
  return `Row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;
}

/**
 * Toggles each of the cells in the set, and returns the set.
 * @param {Set<number>} set
 * @param {Iterable<number>} cells
 * @returns {Set<number>}
 */
function flip(set, cells) {
  for (const cell of cells) {
    if (!set.delete(cell)) set.add(cell);
  }
  return set;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function plural(count, noun) {
  const ending = noun.endsWith("s") ? "es" : "s";
  return `${count} ${noun}${count === 1 ? "" : ending}`;
}

/**
 * mdBook turns the page on Left and Right. While a panel is in use or in view they are the panel's,
 * and `act` gets those that none of its controls took.
 * @param {HTMLElement} panel
 * @param {(step: -1 | 1) => void} act
 * @returns {void}
 */
function keepArrowKeys(panel, act) {
  // A click anywhere in the panel now gives it the focus.
  panel.tabIndex = -1;
  document.body.addEventListener("keydown", (event) => {
    const step = /** @type {const} */ ({ ArrowLeft: -1, ArrowRight: 1 })[event.key];
    const { top, bottom } = panel.getBoundingClientRect();
    const target = /** @type {Element} */ (event.target);
    const isInView = top < innerHeight && bottom > 0 && !target.closest("input, .game, .walk");
    if (!step || event.altKey || event.metaKey || !(panel.contains(target) || isInView)) return;
    event.stopImmediatePropagation();
    if (!event.defaultPrevented && !target.closest("select")) act(step);
  });
}

/**
 * Builds each game of this name from the levels that were computed when the book was built.
 * @template Level
 * @param {string} name
 * @param {string} title
 * @param {(levels: Level[]) => HTMLElement[]} build
 * @returns {void}
 */
function setUp(name, title, build) {
  for (const game of document.querySelectorAll("section")) {
    if (game.dataset.game !== name) continue;
    const levels = JSON.parse(game.dataset.levels ?? "[]");
    const keys = element("p", "keys", "Tap, or use the arrow keys with Enter or Space.");
    game.ariaLabel = title;
    game.replaceChildren(element("p", "title", title), ...build(levels), keys);
    keepArrowKeys(game, () => [...game.querySelectorAll("button")].find((cell) => cell.tabIndex === 0)?.focus());
  }
}
