// Shows a saved file by itself, at the same place on the page, or else the reason why it does not load.

/** @typedef {{ version: number, problem: string | null, is_running: boolean }} SiteStatus */

const BETWEEN_LOOKS = 150;
const PLACE = "gridproof-place";
const shownVersion = Number(document.currentScript?.dataset.version);
const notice = Object.assign(document.createElement("pre"), { className: "notice", role: "alert", hidden: true, tabIndex: 0 });
document.body.append(notice);

const allDetails = () => [...document.querySelectorAll("details")];

/**
 * @param {string} text
 * @param {boolean} isProblem
 */
function showNotice(text, isProblem) {
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = text === "";
  notice.classList.toggle("problem", isProblem);
}

async function reload() {
  // A feature that was renamed has another page.
  if (!(await fetch(location.href)).ok) return location.replace("/");
  sessionStorage.setItem(PLACE, JSON.stringify({ top: scrollY, open: allDetails().map((details) => details.open) }));
  location.reload();
}

function returnToPlace() {
  /** @type {{ top: number, open: boolean[] } | null} */
  const place = JSON.parse(sessionStorage.getItem(PLACE) ?? "null");
  sessionStorage.removeItem(PLACE);
  if (!place) return;
  if (place.open.length === allDetails().length) allDetails().forEach((details, at) => (details.open ||= place.open[at]));
  scrollTo({ top: place.top, behavior: "instant" });
}

async function watch() {
  for (let wasRunning = false; ; await new Promise((done) => setTimeout(done, BETWEEN_LOOKS))) {
    if (document.hidden) continue;
    /** @type {SiteStatus | undefined} */
    const status = await fetch("/gridproof/status").then((response) => response.json()).catch(() => undefined);
    if (!status) showNotice("The server has stopped. Start it again with gridproof book --serve.", false);
    else if (status.version !== shownVersion) return reload();
    else showNotice(status.problem ?? (status.is_running && wasRunning ? "Running what was saved…" : ""), status.problem !== null);
    wasRunning = status?.is_running ?? false;
  }
}

returnToPlace();
watch();
