/// <reference lib="dom" />
// Runs in the browser: hands the mutants to the viewer, and makes it a part of the page.

/** @typedef {HTMLElement & { shadowRoot: ShadowRoot, report: unknown }} Viewer */

const viewer = /** @type {Viewer} */ (document.querySelector("mutation-test-report-app"));

// The viewer takes itself for the whole page, with a title, a headline and a bar of its own.
Object.defineProperty(document, "title", { value: document.title, writable: true });
const embedded = new CSSStyleSheet();
embedded.replaceSync(`
  h1, mte-result-status-bar { display: none }
  .container { max-width: none !important }
  mte-theme-switch { padding: 6px 8px !important }
`);
viewer.shadowRoot.adoptedStyleSheets.push(embedded);

viewer.addEventListener("theme-changed", (event) => {
  const { detail } = /** @type {CustomEvent<{ theme: string }>} */ (event);
  document.documentElement.style.colorScheme = detail.theme;
});
viewer.report = JSON.parse(document.getElementById("mutants")?.textContent ?? "");
