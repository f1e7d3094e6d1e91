/* global element, button, chooser, counter, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ side: number, touches: number[][], best: number[] }} LatticeLevel */

setUp("lattice", "Cover every point", (/** @type {LatticeLevel[]} */ levels) => {
  const grid = element("div", "cells stones");
  const counters = element("div", "counters");
  const [status, say] = statusLine();
  let level = levels[0];
  /** @type {Set<number>} */
  let white = new Set();
  /** @type {HTMLButtonElement[]} */
  let points = [];

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    points = cellGrid(grid, "Lattice", level.side ** 2, level.side, (point) => {
      show(flip(white, [point]));
    });
    show(new Set());
  }

  /** @param {Set<number>} stones */
  function show(stones) {
    white = stones;
    const covered = new Set([...white].flatMap((stone) => level.touches[stone]));
    points.forEach((made, point) => {
      const cover = covered.has(point) ? "covered" : "uncovered";
      made.className = cover;
      made.ariaPressed = String(white.has(point));
      made.ariaLabel = `${cellName(point, level.side)}: ${white.has(point) ? "white stone" : cover}`;
    });
    const uncovered = points.length - covered.size;
    const spare = white.size - level.best.length;
    counters.replaceChildren(
      counter("White stones", white.size),
      counter("Uncovered points", uncovered),
      counter("Fewest possible", level.best.length),
    );
    if (white.size === 0) say("Swap a black stone for a white one. Covered points shrink.");
    else if (uncovered > 0) say(`${plural(uncovered, "point")} still to cover.`);
    else if (spare > 0) say(`Covered, but not optimal: it can be done with ${spare} fewer.`);
    else say("Covered, and optimal. No cover has fewer stones.", "won");
  }

  start(0);
  const controls = element(
    "div",
    "controls",
    chooser("Board size", levels.map(({ side }) => `${side}×${side}`), start),
    button("Reset", () => show(new Set())),
    button("Show a best answer", () => show(new Set(level.best))),
  );
  return [counters, grid, controls, status];
});
