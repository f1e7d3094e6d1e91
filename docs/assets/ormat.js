/* global element, button, twoFaced, chooser, controls, counter, revealer, remembered, layOut, cellGrid, cellName, flip, plural, statusLine, setUp */

/** @typedef {{ rows: number[], columns: number[], block: number[] }} Squeeze */
/** @typedef {{ name: string, coloured: number[], best: number[] | null, reason: string, squeeze: Squeeze }} Template */
/** @typedef {{ side: number, overlays: number[][], templates: Template[] }} OrmatLevel */

/**
 * Once a template is judged or its answer shown, its round is closed, and no more money changes hands.
 * @typedef {{ laid: Set<number>, isClosed: boolean }} Round
 */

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
  const [next, offerToPlayAgain] = twoFaced(["Next template", "Play again"], goOn);
  const roundOf = remembered(() => /** @type {Round} */ ({ laid: new Set(), isClosed: false }));
  const placeIn = remembered(() => ({ index: 0 }));
  let level = levels[0];
  let template = level.templates[0];
  let round = roundOf(template);
  /** @type {Record<"squares" | "overlays" | "templates", HTMLElement[]>} */
  const cells = { squares: [], overlays: [], templates: [] };
  let purse = 0;

  /** @param {number} amount */
  const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;

  const isOver = () => level.templates.every((each) => roundOf(each).isClosed);
  // The house lets nobody walk away from a round.
  const isHeld = () => picker === "house" && !round.isClosed;

  /** @param {number} index */
  function start(index) {
    level = levels[index];
    const { side, overlays, templates } = level;
    const dotted = (/** @type {number} */ overlay) => overlays[overlay].map((dot) => cells.squares[dot]);
    const toggle = (/** @type {number} */ overlay) => lay(answer.isOn ? [] : [overlay]);
    cells.squares = layOut(board, "The template", side ** 2, side, () => Object.assign(element("div", ""), { role: "img" }));
    cells.overlays = cellGrid(tray, "Overlays", overlays.length, ABREAST, toggle, dotted);
    cells.templates = cellGrid(gallery, "Templates", templates.length, ABREAST, deal);
    overlays.forEach((dots, at) => sketch(cells.overlays[at], dots, `Overlay with dots in columns ${dots.map((dot) => (dot % side) + 1).join(", ")}`));
    templates.forEach(({ coloured, name }, at) => sketch(cells.templates[at], coloured, `Template ${name}`));
    deal(placeIn(level).index);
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
    placeIn(level).index = index;
    template = level.templates[index];
    round = roundOf(template);
    lay([]);
  }

  /** @param {number[]} overlays to lay, or to take off */
  function lay(overlays) {
    flip(round.laid, overlays);
    answer.set(false);
  }

  function goOn() {
    const { templates } = level;
    if (isOver()) {
      templates.forEach((each) => Object.assign(roundOf(each), { laid: new Set(), isClosed: false }));
      purse = 0;
      deal(0);
    } else if (isHeld()) {
      say("The house deals again once you hand this one in, or say that it has no solution.");
    } else {
      const onward = templates.map((_, ahead) => (placeIn(level).index + 1 + ahead) % templates.length);
      deal(onward.find((index) => !roundOf(templates[index]).isClosed) ?? 0);
    }
  }

  /** @param {Set<number>} laid */
  const dotsOf = (laid) => [...laid].flatMap((overlay) => level.overlays[overlay]);

  /**
   * @param {Set<number>} laid
   * @param {Squeeze} [squeeze] to set off, when the status speaks of it
   */
  function show(laid, squeeze) {
    const [dots, { isClosed }] = [dotsOf(laid), round];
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
      cells.templates[at].classList.toggle("closed", roundOf(each).isClosed);
    });
    // These stay where the focus can rest on them, so that pressing one twice does nothing more.
    calls.forEach((call) => (call.ariaDisabled = String(isClosed)));
    [next, answer.button].forEach((held) => (held.ariaDisabled = String(isHeld())));
    offerToPlayAgain(isOver());
    const prize = isClosed ? counter("This round", "closed") : counter("Prize", dollars(PRIZE));
    counters.replaceChildren(counter("Overlays, at $1", laid.size), prize, counter("Purse", dollars(purse)));
  }

  /** @returns {string} what keeps the reader's overlays from being a cover, or nothing */
  function flaw() {
    const dots = dotsOf(round.laid);
    const stray = new Set(dots.filter((dot) => !template.coloured.includes(dot))).size;
    const bare = template.coloured.filter((square) => !dots.includes(square)).length;
    if (stray > 0) return `There are dots on ${plural(stray, "blank square")}.`;
    if (round.laid.size === 0) return "Choose overlays that dot every striped square and no blank one.";
    return bare > 0 ? `${plural(bare, "coloured square")} still without a dot.` : "";
  }

  function comment() {
    show(round.laid);
    if (round.isClosed) say(`${flaw() || "That is a cover."} This round is closed, so no money is at stake.`);
    else say(flaw() || "That is a cover. Hand it in?");
  }

  /** @returns {string} what to add once every round is closed */
  function ending() {
    const winner = purse === 0 ? "nobody wins" : `${purse > 0 ? "you win" : "the house wins"} ${dollars(Math.abs(purse))}`;
    return isOver() ? ` That was the last of ${level.templates.length} rounds, and ${winner}.` : "";
  }

  /**
   * Closes the round. Every overlay that is laid is paid for.
   * @param {string} verdict
   * @param {boolean} isRight
   * @param {number} prize
   * @param {Squeeze} [squeeze]
   */
  function settle(verdict, isRight, prize, squeeze) {
    const gain = prize - round.laid.size;
    purse += gain;
    round.isClosed = true;
    show(round.laid, squeeze);
    const money = gain === 0 ? "You break even" : `You ${gain > 0 ? "win" : "lose"} $${Math.abs(gain)}`;
    const mood = gain < 0 ? "right" : "won";
    say(`${verdict} ${money}, and your purse is ${dollars(purse)}.${ending()}`, isRight ? mood : "wrong");
  }

  function handIn() {
    const fewest = template.best?.length;
    if (round.isClosed) return;
    if (round.laid.size === 0) say("There is nothing to hand in yet. Lay some overlays first, or say that there is no solution.");
    else if (flaw()) settle(`That is no cover. ${flaw()}`, false, 0);
    else if (round.laid.size !== fewest) settle(`It is covered, though ${fewest} overlays would do.`, true, PRIZE);
    else settle(`It is covered, and no fewer overlays will do. ${template.reason}`, true, PRIZE, template.squeeze);
  }

  function claimNoSolution() {
    if (round.isClosed) return;
    if (template.best) settle("This template can be covered, so you owe the house its prize.", false, -PRIZE);
    else settle(`You are right, there is no solution. ${template.reason}`, true, 0, template.squeeze);
  }

  function reveal() {
    if (isHeld()) {
      answer.set(false);
      say("The house shows its answer once you have given yours.");
      return;
    }
    round.isClosed = true;
    show(new Set(template.best), template.squeeze);
    say(`${template.best ? `It needs ${plural(template.best.length, "overlay")}.` : "There is no solution."} ${template.reason}${ending()}`);
  }

  start(0);
  const stakes = element("p", "keys", `A wrong “No solution” costs $${PRIZE}.`);
  const play = [counters, board, tray, controls(...calls, answer.button, next), stakes, status];
  const sizes = chooser("Size", levels.map(({ side }) => `${side}×${side}`), start);
  return picker === "house" ? play : [controls(element("span", "", "Pick a template of size"), sizes), gallery, ...play];
}

setUp("ormat", "Take the bet", (/** @type {OrmatLevel[]} */ levels) => ormatGame(levels, "reader"));
setUp("bet", "Take the bet, when the house picks the template", (/** @type {OrmatLevel[]} */ levels) => ormatGame(levels, "house"));
