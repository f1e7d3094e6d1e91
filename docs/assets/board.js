// What the games share. These are classic scripts, because modules do not load from file://.
// Cells are numbered in reading order from 0.

/* exported element, button, chooser, counter, cellGrid, cellName, flip, plural, statusLine, setUp */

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
 * A line that screen readers announce, and a way to set it.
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
    },
  ];
}

/**
 * Fills `grid` with buttons. It is one tab stop, and the arrow keys move within it.
 * @param {HTMLElement} grid
 * @param {string} label
 * @param {number} count
 * @param {number} columns
 * @param {(cell: number) => void} act
 * @returns {HTMLButtonElement[]}
 */
function cellGrid(grid, label, count, columns, act) {
  const cells = Array.from({ length: count }, (_, cell) => button("", () => act(cell)));
  cells.forEach((made, cell) => {
    made.tabIndex = cell === 0 ? 0 : -1;
    made.addEventListener("focus", () => {
      cells.forEach((other) => (other.tabIndex = other === made ? 0 : -1));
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
  grid.role = "group";
  grid.ariaLabel = label;
  grid.style.setProperty("--columns", String(columns));
  grid.replaceChildren(...cells);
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
 * Builds each game of this name from the levels that were computed when the book was built.
 * @template Level
 * @param {string} name
 * @param {string} title
 * @param {(levels: Level[]) => HTMLElement[]} build
 * @returns {void}
 */
function setUp(name, title, build) {
  for (const game of document.querySelectorAll(`.game[data-game="${name}"]`)) {
    const levels = JSON.parse(game.getAttribute("data-levels") ?? "[]");
    const keys = element("p", "keys", "Tap, or use the arrow keys with Enter or Space.");
    game.ariaLabel = title;
    game.replaceChildren(element("p", "title", title), ...build(levels), keys);
    // mdBook turns the page on Left and Right.
    game.addEventListener("keydown", (event) => event.stopPropagation());
  }
}
