/* global element, button, chooser, counter, revealer, layOut, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ rows: number[], columns: number[], block: number[] }} Squeeze */
/** @typedef {{ name: string, coloured: number[], best: number[] | null, reason: string, squeeze: Squeeze }} Template */
/** @typedef {{ side: number, overlays: number[][], templates: Template[] }} OrmatLevel */

/**
 * @param {OrmatLevel[]} levels
 * @param {"reader" | "house"} picker who chooses the template
 * @returns {HTMLElement[]}
 */
function ormatGame(levels, picker) {
  const PRIZE = 3;
  const ABREAST = 6;
  const board = element("div", "cells squares");
  const [tray, gallery] = [element("div", "cells small overlays"), element("div", "cells small templates")];
  const counters = element("div", "counters");
  const [status, say] = statusLine();
  const answer = revealer("Back to my overlays", () => (answer.isOn ? reveal() : comment()));
  const calls = [button("Hand it in", handIn), button("No solution", claimNoSolution)];
  const next = button("Next template", () => deal((level.templates.indexOf(template) + 1) % level.templates.length));
  // Once a template is judged or its answer shown, no more money changes hands on it.
  /** @type {Set<Template>} */
  const closed = new Set();
  let level = levels[0];
  let template = level.templates[0];
  /** @type {Set<number>} */
  let mine = new Set();
  /** @type {Record<"squares" | "overlays" | "templates", HTMLElement[]>} */
  const cells = { squares: [], overlays: [], templates: [] };
  let purse = 0;

  /** @param {number} amount */
  const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    const { side, overlays, templates } = level;
    const dotted = (/** @type {number} */ overlay) => overlays[overlay].map((dot) => cells.squares[dot]);
    const toggle = (/** @type {number} */ overlay) => lay(answer.isOn ? mine : flip(mine, [overlay]));
    cells.squares = layOut(board, "The template", side ** 2, side, () => Object.assign(element("div", ""), { role: "img" }));
    cells.overlays = cellGrid(tray, "Overlays", overlays.length, ABREAST, toggle, dotted);
    cells.templates = cellGrid(gallery, "Templates", templates.length, ABREAST, deal);
    overlays.forEach((dots, at) => sketch(cells.overlays[at], dots, `Overlay with dots in columns ${dots.map((dot) => (dot % side) + 1).join(", ")}`));
    templates.forEach(({ coloured, name }, at) => sketch(cells.templates[at], coloured, `Template ${name}`));
    deal(0);
  }

  /**
   * @param {HTMLElement} made
   * @param {number[]} set
   * @param {string} label
   */
  function sketch(made, set, label) {
    made.ariaLabel = label;
    made.style.setProperty("--side", String(level.side));
    made.append(...cells.squares.map((_, square) => element("i", set.includes(square) ? "set" : "")));
  }

  /** @param {number} index */
  function deal(index) {
    template = level.templates[index];
    lay(new Set());
  }

  /** @param {Set<number>} overlays */
  function lay(overlays) {
    mine = overlays;
    answer.set(false);
  }

  /** @param {Set<number>} laid */
  const dotsOf = (laid) => [...laid].flatMap((overlay) => level.overlays[overlay]);

  /**
   * @param {Set<number>} laid
   * @param {Squeeze} [squeeze] to set off, when the status speaks of it
   */
  function show(laid, squeeze) {
    const [dots, isClosed] = [dotsOf(laid), closed.has(template)];
    cells.squares.forEach((made, square) => {
      const pile = dots.filter((dot) => dot === square).length;
      const isColoured = template.coloured.includes(square);
      const looks = {
        coloured: isColoured,
        wrong: pile > 0 && !isColoured,
        "in-rows": squeeze?.rows.includes(Math.floor(square / level.side)),
        "in-columns": squeeze?.columns.includes(square % level.side),
        "in-block": squeeze?.block.includes(square),
      };
      made.className = Object.entries(looks).flatMap(([look, has]) => (has ? [look] : [])).join(" ");
      made.ariaLabel = `${cellName(square, level.side)}: ${isColoured ? "coloured" : "blank"}, ${plural(pile, "dot")}`;
      made.replaceChildren(...(looks.wrong ? ["✗"] : Array.from({ length: pile }, () => element("i", ""))));
    });
    cells.overlays.forEach((made, overlay) => (made.ariaPressed = String(laid.has(overlay))));
    level.templates.forEach((each, at) => {
      cells.templates[at].ariaCurrent = String(each === template);
      cells.templates[at].classList.toggle("closed", closed.has(each));
    });
    calls.forEach((call) => (call.disabled = isClosed));
    const prize = isClosed ? counter("This round", "closed") : counter("Prize", dollars(PRIZE));
    counters.replaceChildren(counter("Overlays, at $1", laid.size), prize, counter("Purse", dollars(purse)));
  }

  /** @returns {string} what keeps the reader's overlays from being a cover, or nothing */
  function flaw() {
    const dots = dotsOf(mine);
    const stray = new Set(dots.filter((dot) => !template.coloured.includes(dot))).size;
    const bare = template.coloured.filter((square) => !dots.includes(square)).length;
    if (stray > 0) return `There are dots on ${plural(stray, "blank square")}.`;
    if (mine.size === 0) return "Choose overlays that dot every striped square and no blank one.";
    return bare > 0 ? `${plural(bare, "coloured square")} still without a dot.` : "";
  }

  function comment() {
    show(mine);
    if (closed.has(template)) say(`${flaw() || "That is a cover."} This round is closed, so no money is at stake.`);
    else say(flaw() || "That is a cover. Hand it in?");
  }

  /**
   * Closes the round.
   * @param {string} verdict
   * @param {boolean} isRight
   * @param {number} gain
   * @param {Squeeze} [squeeze]
   */
  function settle(verdict, isRight, gain, squeeze) {
    purse += gain;
    closed.add(template);
    show(mine, squeeze);
    next.focus({ preventScroll: true });
    const money = gain === 0 ? "You break even, at $0." : `You ${gain > 0 ? "win" : "lose"} $${Math.abs(gain)}.`;
    say(`${money} ${verdict}`, isRight && gain >= 0 ? "won" : "wrong");
  }

  function handIn() {
    const [fewest, gain] = [template.best?.length, PRIZE - mine.size];
    if (mine.size === 0) comment();
    else if (flaw()) settle(flaw(), false, -mine.size);
    else if (mine.size !== fewest) settle(`It is covered, though ${fewest} overlays would do.`, true, gain);
    else settle(`No fewer overlays will do. ${template.reason}`, true, gain, template.squeeze);
  }

  function claimNoSolution() {
    if (template.best) settle("But you are wrong: this template can be covered.", false, 0);
    else settle(`You are right, there is no solution. ${template.reason}`, true, 0, template.squeeze);
  }

  function reveal() {
    closed.add(template);
    show(new Set(template.best), template.squeeze);
    say(`${template.best ? `It needs ${plural(template.best.length, "overlay")}.` : "There is no solution."} ${template.reason}`);
  }

  start(0);
  const play = [counters, board, status, tray, element("div", "controls", ...calls, answer.button, next)];
  const sizes = chooser("Size", levels.map(({ side }) => `${side}×${side}`), start);
  return picker === "house" ? play : [...play, element("div", "controls", element("span", "", "Or pick a template of size"), sizes), gallery];
}

setUp("ormat", "Take the bet", (/** @type {OrmatLevel[]} */ levels) => ormatGame(levels, "reader"));
setUp("bet", "Take the bet, when the house picks the template", (/** @type {OrmatLevel[]} */ levels) => ormatGame(levels, "house"));
