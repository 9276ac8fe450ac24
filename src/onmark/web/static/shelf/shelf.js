// The shelf, on the home page and in the referee's panel: searching it, taking from it, and dropping sheets on it.

import { notice, on, sentence } from "../dom.js";
import { ask } from "../net.js";
import { LARGEST, MOST_FILES, onDrop, pathOf, visible } from "../sheets.js";

export const shelf = () => document.querySelector("[data-shelf]");
export const redrawn = new EventTarget(); // "list"
const part = (name) => shelf()?.querySelector(`[data-shelf-${name}]`);
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function say(message, kind = "") {
  part("news")?.replaceChildren(notice(message, kind));
}

function tell(html) {
  const news = part("news");
  if (news) news.innerHTML = html;
}

function narrow() {
  const words = searchable(part("search").value).split(/\s+/);
  const items = [...shelf().querySelectorAll("[data-item]")];
  for (const item of items) item.hidden = !words.every((word) => item.dataset.words.includes(word));
  const found = items.some((item) => !item.hidden);
  shelf().querySelector("[data-no-match]")?.toggleAttribute("hidden", found);
}

export async function redraw() {
  if (!shelf()) return;
  const { html } = await ask(`/shelf?${new URLSearchParams({ system: shelf().dataset.shelf })}`);
  if (!shelf()) return;
  part("list").innerHTML = html;
  narrow();
  redrawn.dispatchEvent(new Event("list"));
}

// One thing at a time, with any failure told.
let queue = Promise.resolve();
function inTurn(work) {
  const busy = shelf();
  busy.setAttribute("aria-busy", "true");
  const mine = queue
    .then(work)
    .catch((error) => say(sentence(error.message), "refusal"))
    .then(redraw)
    .catch(() => {})
    .then(() => {
      part("news")?.scrollIntoView({ block: "nearest" });
      if (queue === mine) busy.removeAttribute("aria-busy");
    });
  queue = mine;
}

async function contentOf(file) {
  if (file.unread) return { unread: file.unread };
  if (file.size > LARGEST) return { unread: `the file is larger than the limit of ${LARGEST / 2 ** 20} MB` };
  try {
    return { body: new Blob([await file.arrayBuffer()]) };
  } catch {
    return { unread: "the browser cannot read it" };
  }
}

async function shelve(all, system) {
  const files = all.filter(visible).sort((one, other) => (pathOf(one) < pathOf(other) ? -1 : 1));
  if (!files.length) throw new Error("that holds no files.");
  if (files.length > MOST_FILES) {
    throw new Error(
      `at most ${MOST_FILES.toLocaleString("en")} files go on the shelf at once; choose a smaller folder.`,
    );
  }
  const drop = `${Date.now()}-${Math.random()}`;
  let report;
  for (const [index, file] of files.entries()) {
    say(`Reading ${index + 1} of ${files.length}…`);
    const { body = new Blob(), ...unread } = await contentOf(file);
    report = await ask(`/shelf/sheets?${new URLSearchParams({ drop, system, file: pathOf(file), ...unread })}`, body);
  }
  tell(report.html);
}

function take(files) {
  const system = shelf().dataset.shelf;
  inTurn(async () => shelve(await files, system));
}

onDrop("[data-shelf], dialog:has([data-shelf])", take);
on("change", "[data-shelve]", (input) => {
  take([...input.files]);
  input.value = "";
});
on("input", "[data-shelf-search]", narrow);

on("click", "[data-shelf-change]", (button) =>
  inTurn(async () => {
    const { ok, error, html } = await ask("/shelf/change", JSON.parse(button.dataset.shelfChange));
    if (!ok) throw new Error(error);
    tell(html);
    part("news")?.firstElementChild.focus();
  }),
);

on("click", "[data-item] > details > summary", async (summary) => {
  const cards = summary.parentElement.querySelector("[data-cards]:empty");
  if (!cards) return;
  try {
    const query = new URLSearchParams(JSON.parse(summary.closest("[data-item]").dataset.item));
    cards.innerHTML = (await ask(`/shelf/cards?${query}`)).html;
  } catch (error) {
    say(sentence(error.message), "refusal");
  }
});
