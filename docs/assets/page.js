// What mdBook's own pages lack: whole tables on a phone, and everything in print.

/** The width of the text on A4 or Letter paper, in pixels. */
const PAPER = 640;
let widest = Infinity;

// A table that is too wide becomes a card for each row, with the columns' names beside the values.
function stackWideTables() {
  for (const table of document.querySelectorAll("table")) {
    const names = [...table.querySelectorAll("th")].map((heading) => heading.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) {
      if (cell.colSpan === 1) cell.dataset.label = names[cell.cellIndex];
    }
    table.classList.remove("stacked");
    table.style.width = "min-content";
    const isTooWide = table.offsetWidth > Math.min(widest, table.parentElement?.clientWidth ?? Infinity);
    table.style.width = "";
    table.classList.toggle("stacked", isTooWide);
  }
}

// At once, so that a link to a heading lands on it. The observer sees a folded table open, too.
stackWideTables();
new ResizeObserver(() => requestAnimationFrame(stackWideTables)).observe(document.querySelector("main") ?? document.body);

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  /** @param {boolean} isPrinting */
  const arrange = (isPrinting) => {
    folded.forEach((details) => (details.open = isPrinting));
    widest = isPrinting ? PAPER : Infinity;
    stackWideTables();
  };
  arrange(true);
  addEventListener("afterprint", () => arrange(false), { once: true });
});
