/// <reference lib="dom" />
// Runs in the browser: shows only the commits that fit the filters.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".filters"));
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".commits > details")]);

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  const [words, kind] = [form.words.value.toLowerCase(), form.kind.value];
  for (const row of rows) {
    const isOfKind = kind === "" || row.dataset.tags?.split(" ").includes(kind);
    row.hidden = !isOfKind || !row.textContent?.toLowerCase().includes(words);
  }
  form.shown.value = `${rows.filter(({ hidden }) => !hidden).length} of ${rows.length}`;
});
