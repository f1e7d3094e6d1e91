// What mdBook's own pages lack: whole tables on a phone, everything in print, and sizes in search.

// A table that is too wide becomes a card for each row, with the columns' names beside the values.
function stackWideTables() {
  for (const table of document.querySelectorAll("table")) {
    const names = [...table.querySelectorAll("th")].map((heading) => heading.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) {
      if (cell.colSpan === 1) cell.dataset.label = names[cell.cellIndex];
    }
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.offsetWidth > (table.parentElement?.clientWidth ?? Infinity));
  }
}

// This also calls it at the start, and when a folded table opens.
new ResizeObserver(() => requestAnimationFrame(stackWideTables)).observe(document.querySelector("main") ?? document.body);

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});

/**
 * A word as the book prints it: 19×19 for 19x19, and 2,032 for 2032.
 * @param {string} word
 * @returns {string}
 */
function asPrinted(word) {
  return /^\d+$/.test(word) ? word.replace(/\B(?=(\d{3})+$)/g, ",") : word.replace(/(?<=\d)x(?=\d|$)/, "×");
}

/** @type {{ tokenizer(query: string): string[], stemmer(word: string): string }} */
const searchEngine = Reflect.get(globalThis, "elasticlunr");
const { tokenizer, stemmer } = searchEngine;
// The tokenizer keeps its settings as properties of its own.
searchEngine.tokenizer = Object.assign((/** @type {string} */ query) => [...new Set(tokenizer(query).flatMap((word) => [word, asPrinted(word)]))], tokenizer);
// A result's snippet is chosen by comparing stems.
searchEngine.stemmer = (word) => stemmer(asPrinted(word));
