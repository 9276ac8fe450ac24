// Renaming, copying and deleting saved fights.

import { byId, notice, on, sentence } from "../dom.js";
import { ask } from "../net.js";

async function change(wanted) {
  const list = byId("saved");
  if (list.hasAttribute("aria-busy")) return;
  list.setAttribute("aria-busy", "true");
  const { html, error } = await ask("/fights/change", wanted).catch(({ message }) => ({ error: message }));
  if (html) list.innerHTML = html;
  if (error) list.prepend(Object.assign(notice(sentence(error), "refusal"), { tabIndex: -1, role: "alert" }));
  list.firstElementChild.focus();
  list.removeAttribute("aria-busy");
}

on("click", "[data-change]", (button) => change(JSON.parse(button.dataset.change)));
on("submit", ".renaming", (form) =>
  change({ do: "rename", file: form.dataset.file, title: form.elements.title.value }),
);
on("click", "[data-rename]", (button) => {
  const form = button.closest("article").querySelector(".renaming");
  form.hidden = !form.hidden;
  button.setAttribute("aria-expanded", String(!form.hidden));
  form.elements.title.focus();
  form.elements.title.select();
});
