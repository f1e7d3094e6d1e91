// "Try it": edits a scenario in its card, and has the server run it.

/* global element, button, twoFaced, controls, statusLine, completer */

/** @typedef {{ card?: string, task?: string, done?: number, total?: number }} TryReport */

/**
 * Sends a scenario to be run, and passes on each report of its progress. Returns the HTML of its card.
 * @param {{ head: string, text: string }} scenario
 * @param {AbortSignal} signal
 * @param {(report: TryReport) => void} onProgress
 * @returns {Promise<string>}
 */
async function runOnServer(scenario, signal, onProgress) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("/gridproof/try", { method: "POST", headers, body: JSON.stringify(scenario), signal });
  if (!response.ok || !response.body) throw new Error(response.status === 413 ? "it is too long" : await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("the server has stopped");
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    for (const report of lines.map((line) => /** @type {TryReport} */ (JSON.parse(line)))) {
      if (report.card !== undefined) return report.card;
      onProgress(report);
    }
  }
}

/**
 * @param {string} head
 * @param {string} original
 * @param {string} key under which what is typed outlasts a reload
 * @returns {HTMLElement}
 */
function workbench(head, original, key) {
  const editor = Object.assign(element("textarea", ""), { ariaLabel: "The scenario", spellcheck: false, autocapitalize: "off" });
  const answer = element("div", "answer");
  const [status, say] = statusLine();
  const [runOrStop, offerToStop] = twoFaced(["Run", "Stop"], () => (running ? running.abort() : run()));
  const suggestions = completer(editor);
  /** @type {AbortController | undefined} */
  let running;

  /** @param {string} text */
  function keep(text) {
    if (editor.value !== text) editor.value = text;
    // It grows with what is typed and never shrinks, so that no button moves when it is pressed.
    editor.rows = Math.max(editor.rows, text.split("\n").length + 1, 4);
    if (text === original) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
  }

  async function run() {
    running?.abort();
    const own = (running = new AbortController());
    const started = performance.now();
    suggestions.replaceChildren();
    answer.classList.add("stale");
    /** @param {TryReport} report */
    const onProgress = ({ task, done = 0, total }) => {
      offerToStop(true);
      say(`${task}${total ? `: ${Math.floor((100 * done) / total)}%` : "…"} (${Math.floor((performance.now() - started) / 1000)} s)`);
    };
    try {
      answer.innerHTML = await runOnServer({ head, text: editor.value }, own.signal, onProgress);
      answer.classList.remove("stale");
      const verdicts = [...answer.querySelectorAll("header .badge")].map((badge) => badge.lastChild?.textContent);
      say(verdicts.length > 0 ? `Result: ${verdicts.join(", ")}.` : "It cannot be run yet.");
    } catch (error) {
      if (running === own) say(own.signal.aborted ? "Stopped." : `It could not be run: ${/** @type {Error} */ (error).message}.`);
    }
    if (running !== own) return;
    running = undefined;
    offerToStop(false);
  }

  function restore() {
    keep(original);
    answer.replaceChildren();
    say("The text is as it was.");
  }

  const copy = () => navigator.clipboard.writeText(editor.value).then(() => say("Copied."), () => say("The browser would not copy it."));
  for (const type of ["input", "change"]) editor.addEventListener(type, () => keep(editor.value));
  editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
  keep(sessionStorage.getItem(key) ?? original);
  say("Change it, or write ? for a number. Ctrl+Enter runs it.");
  return element("div", "workbench", editor, controls(runOrStop, button("Restore", restore), button("Copy", copy)), suggestions, status, answer);
}

/** @type {Map<string, number>} */
const namesakes = new Map();
for (const card of document.querySelectorAll("section")) {
  const { head, text } = card.dataset;
  const header = card.querySelector("header");
  if (head === undefined || text === undefined || !header) continue;
  // A card is known by its name, so that a saved edit elsewhere on the page loses nothing.
  const name = `${location.pathname} ${header.firstChild?.textContent}`;
  const key = `${name} ${namesakes.set(name, (namesakes.get(name) ?? 0) + 1).get(name)}`;
  /** @type {HTMLElement | undefined} */
  let bench;
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    if (isOpen) card.append((bench ??= workbench(head, text, key)));
    card.classList.toggle("tried", isOpen);
    offerToClose(isOpen);
  };
  const [toggle, offerToClose] = twoFaced(["Try it", "Close"], () => {
    setOpen(!card.classList.contains("tried"));
    card.querySelector("textarea")?.focus({ preventScroll: true });
  });
  if (!card.classList.contains("empty")) header.append(controls(toggle));
  setOpen(card.classList.contains("empty") || sessionStorage.getItem(key) !== null);
}
