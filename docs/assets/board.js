// What the games and figures share. These are classic scripts, because modules do not load from file://.
// Cells are numbered in reading order from 0.

/* exported element, button, twoFaced, chooser, controls, counter, statusLine, revealer, remembered, layOut, cellGrid, cellName, flip, plural, keepArrowKeys, setUp */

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
 * A button with two labels. It is as wide as the longer, so that changing them moves nothing.
 * @param {[string, string]} labels
 * @param {() => void} act
 * @returns {[HTMLButtonElement, (showsSecond: boolean) => void]}
 */
function twoFaced(labels, act) {
  const [made, faces] = [button("", act), labels.map((label) => element("span", "", label))];
  made.className = "two-faced";
  made.append(...faces);
  /** @param {boolean} showsSecond */
  const turn = (showsSecond) => faces.forEach((face, at) => face.classList.toggle("turned-away", at !== Number(showsSecond)));
  turn(false);
  return [made, turn];
}

/**
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function controls(...children) {
  return element("div", "controls", ...children);
}

/**
 * What the reader has done with each level or template, which is kept while they look at another.
 * @template Work
 * @param {() => Work} fresh
 * @returns {(key: object) => Work}
 */
function remembered(fresh) {
  /** @type {Map<object, Work>} */
  const all = new Map();
  return (key) => all.get(key) ?? /** @type {Work} */ (all.set(key, fresh()).get(key));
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

/** @typedef {"won" | "right" | "wrong"} Mood */

/**
 * A line that screen readers announce, and a way to set it. It goes last in a game, where it moves
 * nothing as it grows, and it sticks to the foot of the window, so that nothing need scroll.
 * @returns {[HTMLElement, (text: string, mood?: Mood) => void]}
 */
function statusLine() {
  const line = element("p", "");
  line.role = "status";
  return [
    line,
    (text, mood) => {
      line.textContent = (mood ? { won: "✓ ", right: "✓ ", wrong: "✗ " }[mood] : "") + text;
      line.dataset.mood = mood ?? "";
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
  const [toggle, turn] = twoFaced(["Show a best answer", back], () => made.set(!made.isOn));
  const made = {
    button: toggle,
    isOn: false,
    /** @param {boolean} isOn */
    set(isOn) {
      made.isOn = isOn;
      turn(isOn);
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
      if (step !== undefined && !hasModifier(event) && made === document.activeElement) {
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
 * Such a key is the browser's, as Alt+Left is.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function hasModifier(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/** @type {Map<HTMLElement, (step: -1 | 1) => void>} */
const panels = new Map();

/**
 * mdBook turns the page on Left and Right. While a panel is in view they are the panel's, and `act`
 * gets those that none of its controls took.
 * @param {HTMLElement} panel
 * @param {(step: -1 | 1) => void} act
 * @returns {void}
 */
function keepArrowKeys(panel, act) {
  // A click anywhere in the panel now gives it the focus.
  panel.tabIndex = -1;
  panels.set(panel, act);
}

/**
 * The panel that has the focus, if at least half of it shows. Or else the one that shows most.
 * @returns {HTMLElement | undefined}
 */
function panelInView() {
  /** @param {HTMLElement} panel */
  const share = (panel) => {
    const { top, bottom, height } = panel.getBoundingClientRect();
    const shown = (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
    return shown >= 0.5 && panel.contains(document.activeElement) ? Infinity : shown;
  };
  return [...panels.keys()].filter((panel) => share(panel) > 0).sort((a, b) => share(b) - share(a))[0];
}

/**
 * @param {KeyboardEvent} event
 * @returns {-1 | 1 | undefined}
 */
function arrowStep(event) {
  const isTyping = /** @type {Element} */ (event.target).closest("input, textarea, select");
  return isTyping || hasModifier(event) ? undefined : /** @type {const} */ ({ ArrowLeft: -1, ArrowRight: 1 })[event.key];
}

// Before a cell sees the key, a panel that has scrolled away gives up the focus.
document.addEventListener(
  "keydown",
  (event) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (arrowStep(event) && focused?.closest(".game, .walk") && !panelInView()?.contains(focused)) focused.blur();
  },
  { capture: true },
);

// And before mdBook does, the panel in view takes it.
document.body.addEventListener("keydown", (event) => {
  const [step, panel] = [arrowStep(event), panelInView()];
  if (!step || !panel) return;
  event.stopPropagation();
  if (!event.defaultPrevented) panels.get(panel)?.(step);
});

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
    game.replaceChildren(element("p", "title", title), keys, ...build(levels));
    const cells = () => /** @type {HTMLElement[]} */ ([...game.querySelectorAll(".cells:not(.templates) > button")]);
    keepArrowKeys(game, () => cells().find((cell) => cell.tabIndex === 0)?.focus());
  }
}
