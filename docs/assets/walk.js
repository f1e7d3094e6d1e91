// Turns the frames of a figure. Each was drawn when the book was built.

/* global element, button, twoFaced, controls, cellGrid, keepArrowKeys */

/**
 * `reels` has the frames for each setting of the switches, as HTML. Switch i is bit i.
 * @typedef {{ label: string, faces: string[], start: number, reels: string[] }} Choices
 */

/**
 * @param {Choices} choices
 * @param {(frames: string) => void} choose
 * @returns {HTMLElement}
 */
function switchRow({ label, faces, start, reels }, choose) {
  const row = element("div", "cells switches");
  let setting = start;
  const switches = cellGrid(row, label, faces.length, faces.length, (index) => {
    setting ^= 1 << index;
    show();
    choose(reels[setting]);
  });
  const show = () => switches.forEach((made, index) => (made.ariaPressed = String(Boolean((setting >> index) & 1))));
  switches.forEach((made, index) => Object.assign(made, { innerHTML: faces[index], ariaLabel: `Number ${index + 1}` }));
  show();
  return element("div", "choices", `${label}:`, row);
}

for (const walk of document.querySelectorAll("figure")) {
  const frames = walk.querySelector("ol");
  if (!walk.dataset.walk || !frames) continue;
  const place = element("span", "");
  let shown = 0;

  /** @param {number} index */
  const turnTo = (index) => {
    const all = [...frames.children];
    shown = Math.max(0, Math.min(index, all.length - 1));
    all.forEach((frame, at) => frame.classList.toggle("shown", at === shown));
    place.textContent = `${shown + 1} of ${all.length}`;
    back.ariaDisabled = String(shown === 0);
    next.ariaDisabled = String(all.length === 1);
    offerAgain(shown > 0 && shown === all.length - 1);
  };
  const back = button("Back", () => turnTo(shown - 1));
  const [next, offerAgain] = twoFaced(["Next", "Again"], () => turnTo((shown + 1) % frames.children.length));

  if (walk.dataset.choices) {
    const choose = (/** @type {string} */ reel) => {
      const wasAtEnd = shown > 0 && shown === frames.children.length - 1;
      frames.innerHTML = reel;
      turnTo(wasAtEnd ? Infinity : shown);
    };
    frames.before(switchRow(JSON.parse(walk.dataset.choices), choose));
  }
  frames.ariaLive = "polite";
  walk.classList.add("turning");
  frames.before(controls(back, place, next));
  keepArrowKeys(walk, (step) => turnTo(shown + step));
  turnTo(0);
}
