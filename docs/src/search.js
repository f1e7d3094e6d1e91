// Lets a search find what the book prints by what a reader types: 19×19 by 19x19, 2,032 by 2032, 2³⁶¹
// by 2^361, and König by Konig. mdBook may run the address's query before any script that follows its
// own, so this one is in the head, and wraps each of its libraries as soon as that has loaded.

/**
 * @typedef {{ pipeline: object, addField(field: string): void, addDoc(doc: object): void }} SearchIndex
 * @typedef {{ fields: string[], documentStore: { docs: Record<string, object> } }} SavedIndex
 * @typedef {{ new (): SearchIndex, load(saved: SavedIndex): SearchIndex }} IndexClass
 * @typedef {{ tokenizer(text?: string): string[], stemmer(word: string): string, Index: IndexClass }} SearchEngine
 * @typedef {{ mark(words: string[], options: object): void }} Marker
 */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * @param {string} text
 * @returns {string}
 */
function asTyped(text) {
  const unraised = text.replace(/[⁰¹²³⁴-⁹ⁿ]+/g, "^$&").normalize("NFKD");
  return unraised.replace(/[\u0300-\u036f]|(?<=\d),(?=\d{3})/g, "").replaceAll("×", "x");
}

/**
 * The marker sees through accents by itself.
 * @param {string} word
 * @returns {string}
 */
function asPrinted(word) {
  const raised = word.replace(/\^(\d+)/g, (_, digits) => [...digits].map((digit) => SUPERSCRIPTS[digit]).join(""));
  return /^\d+$/.test(word) ? word.replace(/\B(?=(\d{3})+$)/g, ",") : raised.replace(/(?<=\d)x(?=\d|$)/, "×");
}

/** @param {SearchEngine} engine */
function wrapEngine(engine) {
  const { tokenizer, stemmer, Index } = engine;
  // The tokenizer keeps its settings as properties of its own.
  engine.tokenizer = Object.assign((text = "") => tokenizer(asTyped(text)), tokenizer);
  // A result's snippet is chosen by comparing stems.
  engine.stemmer = (word) => stemmer(asTyped(word));
  // The saved index has lost the ends of words such as 2³⁶¹, so it is made again from its texts.
  const load = Index.load.bind(Index);
  Index.load = (saved) => {
    const index = Object.assign(new Index(), { pipeline: load(saved).pipeline });
    saved.fields.forEach((field) => index.addField(field));
    Object.values(saved.documentStore.docs).forEach((doc) => index.addDoc(doc));
    return index;
  };
}

/** @param {new (content: Element) => Marker} Mark */
function wrapMarker(Mark) {
  /** @param {Element} content */
  function Wrapped(content) {
    const marker = new Mark(content);
    const { mark } = marker;
    marker.mark = (words, options) => mark([...words, ...words.map(asPrinted)], options);
    return marker;
  }
  Reflect.set(globalThis, "Mark", Wrapped);
}

for (const [name, wrap] of /** @type {const} */ ([["elasticlunr", wrapEngine], ["Mark", wrapMarker]])) {
  document.addEventListener("load", function wrapOnce() {
    if (!(name in globalThis)) return;
    document.removeEventListener("load", wrapOnce, true);
    wrap(Reflect.get(globalThis, name));
  }, true);
}
