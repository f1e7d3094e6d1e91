/* global element, button, chooser, controls, counter, remembered, layOut, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ side: number, touches: number[][] }} LampLevel */
/** @typedef {LampLevel & { lit: number[], solutions: number[][], fewest: number }} LightsLevel */
/** @typedef {LampLevel & { examples: number[][] }} DrawingLevel */

/**
 * @param {HTMLElement[]} lamps
 * @param {Set<number>} lit
 * @param {number[]} ringed
 * @returns {void}
 */
function showLamps(lamps, lit, ringed) {
  lamps.forEach((made, lamp) => {
    made.classList.toggle("lit", lit.has(lamp));
    made.classList.toggle("ringed", ringed.includes(lamp));
    made.ariaLabel = `${cellName(lamp, Math.sqrt(lamps.length))}: ${lit.has(lamp) ? "lit" : "dark"}`;
  });
}

/**
 * The lamps that are on after the presses.
 * @param {LampLevel} level
 * @param {Iterable<number>} lit
 * @param {Iterable<number>} presses
 * @returns {Set<number>}
 */
function pressed(level, lit, presses) {
  return flip(new Set(lit), [...presses].flatMap((lamp) => level.touches[lamp]));
}

setUp("lights", "Put the lights out", (/** @type {LightsLevel[]} */ levels) => {
  const grid = element("div", "cells lamps");
  const counters = element("div", "counters");
  const [status, say] = statusLine();
  let level = levels[0];
  const workOn = remembered(() => ({ presses: /** @type {number[]} */ ([]) }));
  /** @type {HTMLButtonElement[]} */
  let lamps = [];

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    const press = (/** @type {number} */ lamp) => show([...workOn(level).presses, lamp]);
    lamps = cellGrid(grid, "Lamps", level.side ** 2, level.side, press, (lamp) => level.touches[lamp].map((at) => lamps[at]));
    show(workOn(level).presses);
  }

  /**
   * @param {number[]} presses
   * @param {number} [hint]
   */
  function show(presses, hint) {
    workOn(level).presses = presses;
    const lit = pressed(level, level.lit, presses);
    showLamps(lamps, lit, hint === undefined ? [] : [hint]);
    counters.replaceChildren(
      counter("Presses", presses.length),
      counter("Lights on", lit.size),
      counter("Fewest possible", level.fewest),
    );
    if (hint !== undefined) say(`${cellName(hint, level.side)} is part of a shortest way from here.`);
    else if (presses.length === 0) say("A press toggles a lamp and its four neighbours.");
    else if (lit.size > 0) say(`${plural(lit.size, "light")} still on.`);
    else if (presses.length > level.fewest) say(`All dark. It can be done in ${level.fewest}.`, "won");
    else say("All dark, in the fewest presses.", "won");
  }

  function showHint() {
    const { presses } = workOn(level);
    const remainders = level.solutions.map((solution) => [...flip(new Set(solution), presses)]);
    show(presses, remainders.reduce((a, b) => (b.length < a.length ? b : a))[0]);
  }

  start(0);
  const names = levels.map(({ side }, index) => `Puzzle ${index + 1} (${side}×${side})`);
  return [controls(chooser("Puzzle", names, start), button("Reset", () => show([])), button("Hint", showHint)), counters, grid, status];
});

setUp("self-solving", "Draw a board that solves itself", (/** @type {DrawingLevel[]} */ levels) => {
  const [grid, resultGrid] = [element("div", "cells lamps"), element("div", "cells lamps")];
  const [status, say] = statusLine();
  let level = levels[0];
  const workOn = remembered(() => ({ drawing: /** @type {number[]} */ ([]) }));
  let { drawing } = workOn(level);
  /** @type {HTMLElement[]} */
  let lamps = [];
  /** @type {HTMLElement[]} */
  let result = [];
  let pressesMade = 0;
  let examplesShown = 0;

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    const { side, touches } = level;
    result = layOut(resultGrid, "Result", side ** 2, side, () => Object.assign(element("div", ""), { role: "img" }));
    const toggle = (/** @type {number} */ lamp) => draw(flip(new Set(drawing), [lamp]));
    lamps = cellGrid(grid, "Drawing", side ** 2, side, toggle, (lamp) => touches[lamp].map((at) => result[at]));
    draw(workOn(level).drawing);
  }

  /** @param {Iterable<number>} lit */
  function draw(lit) {
    drawing = workOn(level).drawing = [...lit].sort((a, b) => a - b);
    pressFirst(0);
  }

  /** @param {number} count how many of the drawing's lit cells have been pressed */
  function pressFirst(count) {
    pressesMade = Math.min(count, drawing.length);
    const presses = drawing.slice(0, pressesMade);
    const left = pressed(level, drawing, presses);
    showLamps(lamps, new Set(drawing), presses);
    showLamps(result, left, []);
    if (count === 0) say(`Here a tap changes one lamp only. ${plural(drawing.length, "lamp")} lit.`);
    else if (drawing.length === 0) say("A dark board solves itself, but that is cheating. Light some lamps.");
    else if (pressesMade < drawing.length) say(`${pressesMade} of ${drawing.length} pressed: ${plural(left.size, "light")} on.`);
    else if (left.size === 0) say("It solves itself!", "won");
    else say(`It does not solve itself: ${plural(left.size, "light")} left on.`, "wrong");
  }

  start(0);
  const boards = element("div", "pair", element("div", "", "Your drawing", grid), element("div", "", "After the presses", resultGrid));
  const drawingControls = controls(
    chooser("Board size", levels.map(({ side }) => `${side}×${side}`), start),
    button("Clear", () => draw([])),
    button("Show one", () => draw(level.examples[examplesShown++ % level.examples.length])),
  );
  const pressingControls = controls(
    button("Press the next lit cell", () => pressFirst((pressesMade % (drawing.length || 1)) + 1)),
    button("Press every lit cell", () => pressFirst(Infinity)),
  );
  return [drawingControls, boards, pressingControls, status];
});
