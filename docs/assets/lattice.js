/* global element, button, chooser, controls, counter, revealer, remembered, cellGrid, cellName, flip, plural, statusLine, setUp */

/**
 * `all` lists every best answer, where there are few enough.
 * @typedef {{ side: number, touches: number[][], best: number[], all: number[][] | null }} LatticeLevel
 */

setUp("lattice", "Cover every point", (/** @type {LatticeLevel[]} */ levels) => {
  const ARMS = 5;
  const grid = element("div", "cells stones");
  const counters = element("div", "counters");
  const equation = element("p", "equation");
  const [status, say] = statusLine();
  const answer = revealer("Back to my stones", show);
  let level = levels[0];
  const stonesOn = remembered(() => /** @type {Set<number>} */ (new Set()));
  let mine = stonesOn(level);
  /** @type {HTMLButtonElement[]} */
  let points = [];

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    mine = stonesOn(level);
    const swap = (/** @type {number} */ point) => swapAll(answer.isOn ? [] : [point]);
    points = cellGrid(grid, "Lattice", level.side ** 2, level.side, swap, (point) => level.touches[point].map((at) => points[at]));
    swapAll([]);
  }

  /** @param {number[]} swapped */
  function swapAll(swapped) {
    flip(mine, swapped);
    answer.set(false);
  }

  /** @returns {number[]} the best answer that keeps most of the reader's stones */
  function nearestBest() {
    const kept = (/** @type {number[]} */ cover) => cover.filter((stone) => mine.has(stone)).length;
    return (level.all ?? [level.best]).reduce((a, b) => (kept(b) > kept(a) ? b : a));
  }

  function show() {
    const white = answer.isOn ? new Set(nearestBest()) : mine;
    let [covered, waste] = [0, 0];
    points.forEach((made, point) => {
      const covers = level.touches[point].filter((at) => white.has(at)).length;
      const armsOffTheBoard = white.has(point) ? ARMS - level.touches[point].length : 0;
      const units = Math.max(covers - 1, 0) + armsOffTheBoard;
      [covered, waste] = [covered + Math.min(covers, 1), waste + units];
      made.className = covers > 0 ? "covered" : "uncovered";
      made.ariaPressed = String(white.has(point));
      made.ariaLabel = `${cellName(point, level.side)}: ${white.has(point) ? "white stone" : made.className}, waste ${units}`;
      made.replaceChildren(...Array.from({ length: units }, () => element("i", "")));
    });
    counters.replaceChildren(
      counter("White stones", white.size),
      counter("Uncovered points", points.length - covered),
      counter("Fewest possible", level.best.length),
    );
    equation.replaceChildren(`${ARMS} × ${plural(white.size, "stone")} = ${plural(covered, "point")} + `, element("b", "", `${waste} waste`));
    comment(points.length - covered);
  }

  /** @param {number} uncovered */
  function comment(uncovered) {
    const spare = mine.size - level.best.length;
    const best = nearestBest();
    const prospect = [...mine].every((stone) => best.includes(stone)) ? "These stones belong to a best answer." : "No best answer has all these stones.";
    if (answer.isOn) say("This is a best answer. Your own stones are kept.");
    else if (mine.size === 0) say("Swap a black stone for a white one. Covered points shrink, and a diamond marks each wasted arm.");
    else if (uncovered > 0) say(`${plural(uncovered, "point")} still to cover. ${level.all ? prospect : ""}`);
    else if (spare > 0) say(`Covered, but not optimal: it can be done with ${spare} fewer.`);
    else say("Covered, and optimal. No cover has fewer stones.", "won");
  }

  start(0);
  const sizes = chooser("Board size", levels.map(({ side }) => `${side}×${side}`), start);
  return [controls(sizes, button("Reset", () => swapAll([...mine])), answer.button), counters, grid, equation, status];
});
