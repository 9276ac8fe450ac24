// Uploading a script, which the server plays into a new saved fight.

import { byId, notice, on } from "../dom.js";
import { ask } from "../net.js";
import { LARGEST, onDrop, tooLarge } from "../sheets.js";
import { redraw } from "../shelf/shelf.js";

async function play(files) {
  const played = byId("played");
  played.setAttribute("aria-busy", "true");
  played.replaceChildren();
  for (const file of await files) {
    const playing = played.appendChild(notice(`Playing ${file.name}…`));
    try {
      if (file.unread) throw new Error(`${file.name}: ${file.unread}.`);
      if (file.size > LARGEST) throw new Error(tooLarge(file));
      const query = new URLSearchParams({ file: file.name, ...(byId("keep-going").checked && { keep_going: "on" }) });
      const { html, saved } = await ask(`/scripts?${query}`, file);
      playing.outerHTML = html;
      byId("saved").innerHTML = saved;
      await redraw();
    } catch (error) {
      playing.replaceWith(notice(error.message, "refusal"));
    }
  }
  played.removeAttribute("aria-busy");
  played.scrollIntoView({ block: "nearest" });
}

onDrop("[data-script-zone]", play);
on("change", "[data-script]", (input) => {
  play([...input.files]);
  input.value = "";
});
