// The forms that write a line. The server redraws one after each change, and works out its odds.

import { byId, on, valuesOf } from "../dom.js";
import { morph } from "../morph.js";
import { ask } from "../net.js";
import { narrowAgain } from "../search.js";
import { complain, drawn, run } from "./sync.js";

const latest = new Map(); // for each composer, the requests that a newer change makes pointless
let unfinished = false; // its first lines have been run, and the last is still to come

let choosing = Promise.resolve(); // until a new tab or action is drawn, the form still stands for the old one

const formOf = (composer) => valuesOf(composer.querySelector("form"));

function restart(composer) {
  latest.get(composer.id)?.abort();
  latest.set(composer.id, new AbortController());
  return latest.get(composer.id).signal;
}

export async function compose(composer, form = formOf(composer)) {
  const signal = restart(composer);
  const preview = byId(`${composer.id}-preview`);
  for (const part of [composer, preview]) part?.setAttribute("aria-busy", "true");
  try {
    morph(composer, (await ask("/table/compose", { form, slot: composer.id }, signal)).html);
  } catch (error) {
    if (signal.aborted) return;
    complain(error.message);
  }
  narrowAgain();
  composer.removeAttribute("aria-busy");
  if (preview) showPreview(composer, preview, signal);
}

async function showPreview(composer, preview, signal) {
  try {
    morph(preview, (await ask("/table/preview", { form: formOf(composer) }, signal)).html);
    byId(`${composer.id}-gist`)?.replaceChildren(...(preview.querySelector("[data-gist]")?.childNodes ?? []));
  } catch (error) {
    if (signal.aborted) return;
    preview.replaceChildren();
    complain(error.message, preview);
  }
  preview.removeAttribute("aria-busy");
}

// Puts the keyboard on the first thing that is still to be chosen.
export function focusComposer() {
  const empty = [...byId("composer").querySelectorAll(".chips")].find((chips) => !chips.querySelector(":checked"));
  empty?.querySelector("button.others")?.setAttribute("aria-expanded", "true");
  (
    empty?.querySelector(".chip input") ??
    byId("composer-go") ??
    byId("composer").querySelector(".parts input")
  )?.focus();
}

function choose(composer, changes) {
  choosing = compose(composer, { ...formOf(composer), picked: [], ...changes });
  return choosing;
}

export async function composeLine(line) {
  await compose(byId("composer"), { line: [line] });
  focusComposer();
}

// A tab is a heading of the fighter's own list, or a verb's whole form.
export function chooseTab({ verb, heading = "" }, composer = byId("composer")) {
  return choose(composer, { heading: [heading], ...(verb && { verb: [verb] }) });
}

on("input", "[data-composer]", (composer, { target }) => {
  if (target.name === "tab") chooseTab(target.dataset, composer);
  else if (target.name === "action") choose(composer, { picked: [target.value] });
  else if (!target.matches("[data-search]")) compose(composer);
});

// The list of commands shows while the keyboard is in it, and some browsers would take that away at a press.
on("mousedown", ".finder ul", (_, event) => event.preventDefault());
on("click", "button[data-verb]", async (button) => {
  byId("find-command").value = "";
  document.activeElement.blur();
  await chooseTab(button.dataset);
  focusComposer();
});

on("click", "[data-composer] button.all", (button) => {
  const { all, side } = button.dataset; // a group is named for the one of whom the rest are copies
  const boxes = [...button.closest(".chips").querySelectorAll("input")].filter(({ dataset, value }) =>
    all ? dataset.group === all || (value === all && dataset.side) : dataset.side === side,
  );
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  compose(button.closest("[data-composer]"));
});

on("click", "button.others", (button) => {
  button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
});

on("click", "[data-mode]", (button) => {
  [...byId("composer").querySelectorAll(".parts [type=radio]")]
    .find((one) => one.value === button.dataset.mode)
    ?.click();
});

on("click", "[data-compose]", async (button) => {
  byId("panel").close();
  await compose(byId("composer"), JSON.parse(button.dataset.compose));
  focusComposer();
});

on("submit", "[data-composer] form", async (form) => {
  const composer = form.closest("[data-composer]");
  await choosing;
  if (!byId(`${composer.id}-go`)) return;
  const { changed } = await run({ form: formOf(composer) }, composer);
  if (changed && composer.id === "quick" && composer.isConnected) {
    const { verb, "k.side": side = [] } = formOf(composer);
    document.activeElement.blur();
    await compose(composer, { verb, "k.side": side });
    composer.querySelector(".field input").focus();
  }
});

drawn.addEventListener("fight", ({ detail }) => {
  const composer = byId("composer");
  const ours = detail.from === composer;
  unfinished = ours ? detail.unfinished : unfinished && !detail.from?.matches("#bar, .reply button");
  if (unfinished || !(ours || detail.newTurn)) {
    compose(composer); // what was being filled in stays
    return;
  }
  restart(composer);
  if (composer.contains(document.activeElement)) document.activeElement.blur();
  morph(composer, detail.composer);
  for (const box of composer.querySelectorAll("[data-search]")) box.value = "";
  for (const button of composer.querySelectorAll("button.others")) button.setAttribute("aria-expanded", "false");
  byId("composer-preview").replaceChildren();
  for (const part of [composer, byId("composer-preview")]) part.removeAttribute("aria-busy");
  previewIfFilled(composer);
});

// A turn can open on a form that lacks nothing, such as breaking free, and no change then asks for its odds.
function previewIfFilled(composer) {
  if (!byId("composer-gist")) return;
  byId("composer-preview").setAttribute("aria-busy", "true");
  showPreview(composer, byId("composer-preview"), restart(composer));
}

previewIfFilled(byId("composer"));
