/* global element, button, chooser, counter, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ side: number, touches: number[][] }} LampLevel */
/** @typedef {LampLevel & { lit: number[], solutions: number[][], fewest: number }} LightsLevel */
/** @typedef {LampLevel & { examples: number[][] }} DrawingLevel */

/**
 * @param {HTMLButtonElement[]} lamps
 * @param {Set<number>} lit
 * @param {number} [hint]
 * @returns {void}
 */
function showLamps(lamps, lit, hint) {
  lamps.forEach((made, lamp) => {
    made.className = lamp === hint ? "hint" : "";
    made.ariaPressed = String(lit.has(lamp));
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
  /** @type {number[]} */
  let presses = [];
  /** @type {HTMLButtonElement[]} */
  let lamps = [];

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    lamps = cellGrid(grid, "Lamps", level.side ** 2, level.side, (lamp) => show([...presses, lamp]));
    show([]);
  }

  /**
   * @param {number[]} moves
   * @param {number} [hint]
   */
  function show(moves, hint) {
    presses = moves;
    const lit = pressed(level, level.lit, presses);
    showLamps(lamps, lit, hint);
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
    const remainders = level.solutions.map((solution) => [...flip(new Set(solution), presses)]);
    show(presses, remainders.reduce((a, b) => (b.length < a.length ? b : a))[0]);
  }

  start(0);
  const names = levels.map(({ side }, index) => `Puzzle ${index + 1} (${side}×${side})`);
  const controls = element(
    "div",
    "controls",
    chooser("Puzzle", names, start),
    button("Reset", () => show([])),
    button("Hint", showHint),
  );
  return [counters, grid, controls, status];
});

setUp("self-solving", "Draw a board that solves itself", (/** @type {DrawingLevel[]} */ levels) => {
  const grid = element("div", "cells lamps");
  const [status, say] = statusLine();
  let level = levels[0];
  /** @type {Set<number>} */
  let drawing = new Set();
  /** @type {HTMLButtonElement[]} */
  let lamps = [];
  let showsResult = false;
  let examplesShown = 0;

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    lamps = cellGrid(grid, "Drawing", level.side ** 2, level.side, (lamp) => {
      draw(showsResult ? drawing : flip(drawing, [lamp]));
    });
    draw(new Set());
  }

  /** @param {Set<number>} lit */
  function draw(lit) {
    [drawing, showsResult] = [lit, false];
    showLamps(lamps, drawing);
    say(`Here a tap changes one lamp only. ${plural(drawing.size, "lamp")} lit.`);
  }

  function pressAll() {
    const left = pressed(level, drawing, drawing);
    const back = "Tap the board to get your drawing back.";
    showsResult = drawing.size > 0;
    showLamps(lamps, left);
    if (drawing.size === 0) say("A dark board solves itself, but that is cheating. Light some lamps.");
    else if (left.size === 0) say(`It solves itself! ${back}`, "won");
    else say(`It does not solve itself: ${plural(left.size, "light")} left on. ${back}`, "wrong");
  }

  start(0);
  const controls = element(
    "div",
    "controls",
    chooser("Board size", levels.map(({ side }) => `${side}×${side}`), start),
    button("Press every lit cell", pressAll),
    button("Clear", () => draw(new Set())),
    button("Show one", () => draw(new Set(level.examples[examplesShown++ % level.examples.length]))),
  );
  return [grid, controls, status];
});
