// The button that lets the table play the foes. It shows what it means to do, and carries on after a player's dice.

import { byId, notice, on } from "../dom.js";
import { ask } from "../net.js";
import { drawn } from "./sync.js";

let carriesOn = true; // the switch, which is drawn only while a foe is up
let waitingAt = null; // the number of the last entry, while a line that the table has played is waiting for dice
let lastResult = null; // of the player's dice, which the table's next line would hide before it was read
let asking = new AbortController();

async function showIntention() {
  asking.abort();
  if (!byId("auto")) return;
  byId("auto-on").checked = carriesOn;
  asking = new AbortController();
  const answer = await ask("/table/panels/intention", undefined, asking.signal).catch(() => null);
  if (answer && byId("intention")) byId("intention").innerHTML = answer.html;
}

const asNotice = (result) => notice(`Before that: ${result.textContent}`);

on("change", "#auto-on", (box) => {
  carriesOn = box.checked;
});

drawn.addEventListener("fight", ({ detail }) => {
  const question = byId("question").querySelector(".question");
  const began = detail.from?.id === "auto-go";
  // A line that was cancelled or undone has made no entry.
  const answered = waitingAt !== null && Number(byId("auto")?.dataset.entry) > waitingAt;
  waitingAt = question && (began || waitingAt !== null) ? Number(question.dataset.entry) : null;
  if (began && lastResult) byId("reply").prepend(lastResult);
  lastResult = answered && carriesOn ? asNotice(byId("question").querySelector(".latest")) : null;
  if (lastResult) byId("auto-go").click();
  else showIntention();
});

showIntention();
