/* global element, button, chooser, counter, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ name: string, coloured: number[], best: number[] | null, reason: string }} Template */
/** @typedef {{ side: number, overlays: number[][], templates: Template[] }} OrmatLevel */

setUp("ormat", "Take the bet", (/** @type {OrmatLevel[]} */ levels) => {
  const PRIZE = 3;
  const board = element("div", "cells squares");
  const tray = element("div", "cells overlays");
  const counters = element("div", "counters");
  const [status, say] = statusLine();
  const templates = chooser("Template", [], deal);
  let level = levels[0];
  let template = level.templates[0];
  /** @type {Set<number>} */
  let laid = new Set();
  /** @type {HTMLButtonElement[]} */
  let overlays = [];
  let purse = 0;
  // Once a round is judged or its answer shown, no more money changes hands on it.
  let isSettled = false;

  /** @param {number} amount */
  const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    const { side } = level;
    overlays = cellGrid(tray, "Overlays", level.overlays.length, 6, (overlay) => {
      show(flip(laid, [overlay]));
    });
    overlays.forEach((made, overlay) => {
      const dots = level.overlays[overlay];
      made.ariaLabel = `Overlay with dots in columns ${dots.map((dot) => (dot % side) + 1).join(", ")}`;
      made.append(...squares().map((square) => element("i", dots.includes(square) ? "dot" : "")));
    });
    tray.style.setProperty("--side", String(side));
    board.style.setProperty("--columns", String(side));
    templates.replaceChildren(...level.templates.map(({ name }) => new Option(name)));
    deal(0);
  }

  /** @returns {number[]} */
  function squares() {
    return Array.from({ length: level.side ** 2 }, (_, square) => square);
  }

  /** @param {number} index */
  function deal(index) {
    templates.selectedIndex = index;
    [template, isSettled] = [level.templates[index], false];
    show(new Set());
  }

  /**
   * @param {Set<number>} chosen
   * @returns {string} what keeps the overlays from being a cover, or nothing
   */
  function show(chosen) {
    laid = chosen;
    const dots = [...laid].flatMap((overlay) => level.overlays[overlay]);
    const cells = squares().map((square) => {
      const pile = dots.filter((dot) => dot === square).length;
      const isColoured = template.coloured.includes(square);
      const isWrong = pile > 0 && !isColoured;
      const look = isWrong ? "wrong" : isColoured ? "coloured" : "";
      const marks = isWrong ? ["✗"] : Array.from({ length: pile }, () => element("i", ""));
      const made = element("div", look, ...marks);
      made.role = "img";
      made.ariaLabel = `${cellName(square, level.side)}: ${isColoured ? "coloured" : "blank"}, ${plural(pile, "dot")}`;
      return made;
    });
    board.replaceChildren(...cells);
    overlays.forEach((made, overlay) => (made.ariaPressed = String(laid.has(overlay))));
    counters.replaceChildren(counter("Overlays", laid.size), counter("Prize", dollars(PRIZE)), counter("Purse", dollars(purse)));

    const stray = new Set(dots.filter((dot) => !template.coloured.includes(dot))).size;
    const bare = template.coloured.filter((square) => !dots.includes(square)).length;
    let flaw = "";
    if (stray > 0) flaw = `Wrong: dots on ${plural(stray, "blank square")}.`;
    else if (laid.size === 0) flaw = "Choose overlays that dot every striped square and no blank one.";
    else if (bare > 0) flaw = `${plural(bare, "coloured square")} still without a dot.`;
    say(flaw || "That is a cover. Hand it in?", stray > 0 ? "wrong" : undefined);
    return flaw;
  }

  function handIn() {
    const flaw = show(laid);
    if (laid.size === 0) return;
    const gain = (flaw ? 0 : PRIZE) - laid.size;
    const money = gain === 0 ? "You break even." : `You ${gain > 0 ? "win" : "lose"} $${Math.abs(gain)}.`;
    const fewest = template.best?.length;
    const verdict = flaw || (laid.size === fewest ? "Covered with the fewest overlays." : `Covered, though ${fewest} would do.`);
    const text = `${verdict} ${isSettled ? "This round is already settled." : money}`;
    if (!isSettled) purse += gain;
    isSettled = true;
    show(laid);
    say(text, flaw ? "wrong" : "won");
  }

  function claimNoSolution() {
    isSettled = true;
    if (template.best) say("Wrong: this template can be covered.", "wrong");
    else say(`Right, there is no solution. ${template.reason}`, "won");
  }

  function reveal() {
    isSettled = true;
    show(new Set(template.best));
    const answer = template.best ? `It needs ${plural(template.best.length, "overlay")}.` : "There is no solution.";
    say(`${answer} ${template.reason}`);
  }

  start(0);
  board.role = "group";
  board.ariaLabel = "The template";
  const answers = element("div", "controls", button("Hand it in", handIn), button("No solution", claimNoSolution), button("Show a best answer", reveal));
  const rounds = element(
    "div",
    "controls",
    chooser("Size", levels.map(({ side }) => `${side}×${side}`), start),
    templates,
    button("Next template", () => deal((templates.selectedIndex + 1) % level.templates.length)),
  );
  return [counters, board, tray, status, answers, rounds];
});
