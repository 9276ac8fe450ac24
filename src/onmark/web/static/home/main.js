import { byId, on, sentence } from "../dom.js";
import { ask, hideToken } from "../net.js";
import { LARGEST, onSheets, tooLarge } from "../sheets.js";

const sheets = []; // the files that gave a card, each with its game

function complain(message) {
  Object.assign(byId("problem"), { textContent: sentence(message), hidden: false });
  byId("problem").scrollIntoView({ block: "nearest" });
}

async function openFight(choice, files = []) {
  try {
    let { ok, error, stamp } = await ask("/fights", choice);
    if (!ok) return complain(error);
    const refusals = [];
    for (const file of files) {
      const query = new URLSearchParams({ file: file.name, side: "heroes", real_dice: "on", seen: stamp });
      const answer = await ask(`/table/sheets?${query}`, file);
      stamp = answer.regions.stamp;
      if (!answer.ok) refusals.push(answer.reply);
    }
    sessionStorage.setItem("refusals", refusals.join(""));
    location.assign("/table");
  } catch (error) {
    complain(error.message);
  }
}

hideToken();
on("click", "[data-fight]", (button) => openFight(JSON.parse(button.dataset.fight)));
on("submit", "#new", (form) => openFight(Object.fromEntries(new FormData(form))));
on("click", "#with-sheets button", () => {
  openFight(
    { system: sheets[0].system, title: byId("title")?.value ?? "" },
    sheets.map(({ file }) => file),
  );
});
onSheets(async (files) => {
  for (const file of files) {
    try {
      if (file.size > LARGEST) throw new Error(tooLarge(file));
      const { html, system } = await ask(`/sheets?${new URLSearchParams({ file: file.name })}`, file);
      byId("cards").insertAdjacentHTML("beforeend", html);
      if (system) sheets.push({ file, system });
    } catch (error) {
      complain(error.message);
    }
  }
  byId("with-sheets").hidden = !sheets.length;
});
