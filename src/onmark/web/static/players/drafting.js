// Filling in an action. The server draws the form, writes its line and says what the rules make of it.

import { byId, on, valuesOf } from "../dom.js";
import { morph } from "../morph.js";
import { narrowAgain } from "../search.js";
import { post } from "./sending.js";

const dialog = byId("drafting");
const form = byId("draft");
let edits = 0; // an answer to an earlier state of the form would undo what has been chosen since
let sending = false;
let arrowing = false;
let aside = false;

async function redraw(values, slot) {
  const edit = ++edits;
  const { html } = await post("/players/draft", { form: values }, slot);
  if (html && edit === edits) morph(form, html);
  narrowAgain();
  return Boolean(html);
}

export async function begin(values) {
  aside = false;
  form.replaceChildren();
  if (await redraw(values)) dialog.showModal();
}

export async function resume() {
  if (await redraw(valuesOf(form))) dialog.showModal();
}

// The fight has moved on, so its ranges and modifiers may have.
export function refresh() {
  if (dialog.open && !sending) redraw(valuesOf(form), byId("draft-refusal"));
}

// While the table waits for this player's dice, the form gets out of the way. It comes back as it was.
export function standAside(asked) {
  if (asked && dialog.open) {
    aside = true;
    dialog.close();
  } else if (aside && !asked) {
    aside = false;
    resume();
  }
}

// A keyboard's arrows also click radios, and must be able to pass over them.
on("click", "#actions [name=action]", (radio) => arrowing || begin({ action: [radio.value] }));
on("keydown", "#actions [name=action]", (radio, { key }) => {
  arrowing = key.startsWith("Arrow");
  if (key === "Enter" || (key === " " && radio.checked)) begin({ action: [radio.value] });
});
on("pointerdown", "#actions", () => {
  arrowing = false;
});

on("click", "[data-action]", (button) => begin({ action: [button.dataset.action] }));
on("click", "[data-join]", (button) => begin({ join: [button.closest("[data-plan]").dataset.plan] }));
on("click", "[data-close]", () => dialog.close());
on("input", "#draft [name]", () => edits++);
on("change", "#draft [name]", () => redraw(valuesOf(form), byId("draft-refusal")));

on("submit", "#draft", async () => {
  if (sending) return;
  sending = true;
  edits++;
  const { ok } = await post("/players/draft", { form: valuesOf(form), send: true }, byId("draft-refusal"));
  sending = false;
  if (!ok) return;
  dialog.close();
  scrollTo(0, 0);
});

dialog.addEventListener("close", () => {
  for (const radio of document.querySelectorAll("#actions :checked")) radio.checked = false;
});
