// Putting a map on the table: a blank one, or a file that is chosen or dropped anywhere on the page.

import { byId, notice, on } from "../dom.js";
import { ask } from "../net.js";
import { complain } from "../referee/sync.js";

const LARGEST = 100 * 2 ** 20;
const isMap = (file) => /\.(dd2vtt|uvtt|df2vtt)$/i.test(file.name) || file.type.startsWith("image/");
const warning = (text) => notice(text, "warning");

export function listenToChooser(table) {
  const dialog = byId("map-chooser");
  const reply = dialog.querySelector(".reply");

  function open() {
    reply.replaceChildren();
    dialog.querySelector("[data-with-map]").hidden = byId("map").hidden;
    if (!dialog.open) dialog.showModal();
  }

  async function take(file) {
    open();
    if (file.size > LARGEST)
      return complain(`${file.name} is larger than the limit of ${LARGEST / 2 ** 20} MB.`, reply);
    dialog.setAttribute("aria-busy", "true");
    const query = new URLSearchParams({ file: file.name, seen: document.body.dataset.stamp });
    const answer = await ask(`/table/map/file?${query}`, file).catch((error) => ({ error: error.message }));
    if (answer.ok) {
      dialog.close();
      await table.refresh();
      table.choose(answer.guessed ? "scale" : "play");
      byId("reply").replaceChildren(...answer.warnings.map(warning));
    } else complain(answer.error, reply);
    dialog.removeAttribute("aria-busy");
  }

  function send(line) {
    dialog.close();
    table.send([line]);
  }

  on("click", "[data-map-choose]", open);
  on("click", "[data-map-off]", () => send("map off"));
  on("submit", ".map-blank", ({ elements }) => send(`map ${elements.columns.value}x${elements.rows.value}`));
  on("change", "#map-chooser [type=file]", (input) => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  });
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // the page's single keys are not for here

  // Before the page takes the file for a character sheet.
  const dropped = (event) => {
    const [file, ...others] = event.dataTransfer.files;
    if (!file || others.length || !(dialog.open || isMap(file))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    document.body.classList.remove("dropping");
    take(file);
  };
  addEventListener("drop", dropped, { capture: true });
}
