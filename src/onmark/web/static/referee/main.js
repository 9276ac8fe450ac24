// The referee's screen. Controls say what they do in data- attributes, and the server writes the line.

import "./auto.js";
import "../players/proposals.js";
import "../shelf/panel.js";
import "./keys.js";
import { byId, hiddenValuesOf, ignoreDoubleClicks, on, showPresentColumn, valuesOf } from "../dom.js";
import { ask, hideToken } from "../net.js";
import { narrowAgain } from "../search.js";
import { openPanel, redrawPanel } from "./panel.js";
import { drawn, run } from "./sync.js";

hideToken();
byId("reply").innerHTML = sessionStorage.getItem("refusals") ?? ""; // of sheets that came from the home page
sessionStorage.removeItem("refusals");

ignoreDoubleClicks();
showPresentColumn();
addEventListener("resize", showPresentColumn);
drawn.addEventListener("fight", showPresentColumn);
drawn.addEventListener("fight", narrowAgain);

on("click", "[data-line]", (button) => run({ lines: [button.dataset.line] }, button));
on("click", "[data-lines]", (button) => {
  const { dataset } = button;
  run({ lines: JSON.parse(dataset.lines), by_turns: "byTurns" in dataset, plan: "plan" in dataset }, button);
});
on("click", "[data-dismiss]", (button) => button.parentElement.remove());
on("click", "[data-stop]", () => ask("/table/stop", {}).catch(() => {}));
on("focusin", ".meter input, .glance input, .roll input", (input) => input.select());
// These are never submitted, and `on` keeps Enter from reloading the page.
on("submit", "#joining, [data-live]", () => {});
on("keydown", ".status-line input", (input, { key }) => {
  if (key === "Enter") input.blur(); // so that single keys work again
});

on("submit", "[data-force]", (form) => {
  run({ lines: JSON.parse(form.dataset.force), force: form.elements.reason.value }, byId("composer"));
});

on("submit", "[data-answer]", (form) => run({ lines: [form.elements.said.value.trim() || "roll"] }, form));

on("submit", "[data-form]:not([data-composer] *)", async (form) => {
  const values = valuesOf(form);
  const { ok } = await run({ form: values }, form);
  if (ok && form.matches(".roll, [data-small]")) form.reset();
  if (ok && values.verb[0] === "rename") openPanel("fighter", [values["w.name"][0].trim()]);
});

function controlValue(control) {
  if (control.type !== "checkbox") return control.value;
  return control.checked ? "on" : "off";
}

// In a live form each control is a line of its own, carried out as soon as it is changed.
on("change", "[data-live]", async (form, { target }) => {
  const changed = { ...hiddenValuesOf(form), [target.name]: [controlValue(target)] };
  const values = form.dataset.live === "whole" ? valuesOf(form) : changed;
  const { ok } = await run({ form: values }, form);
  if (ok) return;
  form.reset();
  redrawPanel();
});

// Enter in the box does whichever of Damage and Heal the card was opened for.
on("submit", "[data-harm]", async (form, { submitter }) => {
  const { amount } = form.elements;
  const verb = (form.entered && form.usual) || submitter.value;
  form.entered = false;
  const { ok } = await run({ form: { ...valuesOf(form), verb: [verb] } }, form);
  if (ok) amount.value = "";
});
on("keydown", "[data-harm] input", ({ form }, { key }) => {
  form.entered = key === "Enter";
});

// Some browsers do not focus a button that is pressed, so Correct must not depend on focus to stay.
on("input", ".roll", (form) => form.classList.add("edited"));
on("reset", ".roll", (form) => form.classList.remove("edited"));
