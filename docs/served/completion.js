// Completes a step as it is typed.

/* global element */
/* exported completer */

/** @typedef {{ keyword: string, pattern: string, meaning: string | null, puzzle: string | null }} Step */

const MOST_SUGGESTIONS = 5;
/** @type {Promise<Step[]> | undefined} */
let knownSteps;

/** @param {string} word */
const isValue = (word) => /[\d?<⌊⌈]/.test(word);

/**
 * `it needs {amount} stone(s)` as it is usually written.
 * @param {Step} step
 * @returns {string}
 */
function sentenceOf(step) {
  return step.pattern.replace(/[()]/g, "").replace(/\ba\/an\b/, "a").replace(/\w+\/(\w+)/g, "$1");
}

/**
 * Whether each word that was typed, values apart, begins a word of the step.
 * @param {Step} step
 * @param {string} typed
 * @returns {boolean}
 */
function fits(step, typed) {
  const own = step.pattern.toLowerCase().replace(/[()]/g, "").split(/[ /:]+/);
  const words = typed.toLowerCase().split(/[ :]+/);
  return words.every((word) => isValue(word) || own.some((known) => known.startsWith(word)));
}

/**
 * The steps that a line could become, about the puzzle that the lines above it start.
 * @param {Step[]} steps
 * @param {string[]} above
 * @param {string} keyword
 * @param {string} typed
 * @returns {Step[]}
 */
function suggestions(steps, above, keyword, typed) {
  const starts = steps.filter((step) => step.puzzle && step.keyword === "Given");
  const started = above.map((line) => starts.find((step) => /^\s*\S+ \S/.test(line) && fits(step, line.trim().replace(/^\S+| (from|up) .*/g, ""))));
  const puzzle = started.filter(Boolean).at(-1)?.puzzle;
  const suits = (/** @type {Step} */ step) => !puzzle || !step.puzzle || step.puzzle === puzzle || (keyword === "Given" && step.keyword === "Given");
  const rank = (/** @type {Step} */ step) => 2 * Number(step.keyword !== keyword) + Number(!sentenceOf(step).startsWith(typed.split(" ")[0]));
  return steps.filter((step) => suits(step) && fits(step, typed)).sort((a, b) => rank(a) - rank(b) || a.pattern.length - b.pattern.length).slice(0, MOST_SUGGESTIONS);
}

/**
 * A list that follows what is typed. Down and Up choose, Tab or Enter takes, and Escape closes it.
 * @param {HTMLTextAreaElement} editor
 * @returns {HTMLElement}
 */
function completer(editor) {
  const list = Object.assign(element("div", "suggestions"), { role: "listbox", ariaLabel: "Steps" });
  let chosen = -1;

  /** @param {HTMLElement[]} options */
  function offer(options) {
    chosen = -1;
    list.replaceChildren(...options);
  }

  /**
   * Puts the step in place of what was typed, keeps the values, and selects the first that is missing.
   * @param {Step} step
   * @param {string} typed
   */
  function take(step, typed) {
    const values = typed.split(" ").filter(isValue);
    const sentence = sentenceOf(step).replace(/\{(amount|number|size)\}/g, (gap) => values.shift() ?? gap);
    const start = editor.selectionStart - typed.length;
    editor.setRangeText(sentence, start, editor.selectionStart, "end");
    const gap = /\{\w*\}/.exec(sentence);
    if (gap) editor.setSelectionRange(start + gap.index, start + gap.index + gap[0].length);
    editor.dispatchEvent(new Event("change"));
    editor.focus();
    offer([]);
  }

  editor.addEventListener("input", async () => {
    const steps = await (knownSteps ??= fetch("/gridproof/steps").then((response) => response.json()));
    const above = editor.value.slice(0, editor.selectionStart).split("\n");
    const [, keyword, typed] = /^\s*([^\s:|@#"]+) ([^:]*)$/.exec(above.pop() ?? "") ?? [];
    const isAtLineEnd = /^ *(\n|$)/.test(editor.value.slice(editor.selectionStart));
    const option = (/** @type {Step} */ step) => {
      const made = element("div", "", element("code", "", sentenceOf(step)), element("span", "meaning", step.meaning ?? ""));
      made.role = "option";
      made.addEventListener("click", () => take(step, typed));
      return made;
    };
    offer(keyword && isAtLineEnd ? suggestions(steps, above, keyword, typed).map(option) : []);
  });

  editor.addEventListener("keydown", (event) => {
    const options = /** @type {HTMLElement[]} */ ([...list.children]);
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey;
    if (options.length === 0 || !isPlain) return;
    if (event.key === "ArrowDown" || (event.key === "ArrowUp" && chosen >= 0)) {
      chosen = Math.min(chosen + (event.key === "ArrowDown" ? 1 : -1), options.length - 1);
      options.forEach((option, at) => (option.ariaSelected = String(at === chosen)));
    } else if (event.key === "Tab" || (event.key === "Enter" && chosen >= 0)) {
      options[Math.max(chosen, 0)].click();
    } else {
      // What is on offer is for the cursor's place, which these keys leave.
      if (/^(Escape|Arrow|Home|End|Page)/.test(event.key)) offer([]);
      return;
    }
    event.preventDefault();
  });
  editor.addEventListener("pointerdown", () => offer([]));
  return list;
}
