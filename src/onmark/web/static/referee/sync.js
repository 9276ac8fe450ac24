// Sending what the referee does, one thing at a time, and drawing the fight that comes back.

import { byId, notice } from "../dom.js";
import { morph } from "../morph.js";
import { ask, listen } from "../net.js";

export const drawn = new EventTarget(); // "fight", after each redrawing
const shown = document.body.dataset; // the stamp and the turn that are on screen
let queue = Promise.resolve();
let release = () => {}; // lets the next request go before the present one is answered
let busy = 0; // requests not yet answered
let heard = shown.stamp; // the latest that the server has announced

export const replySlot = () => byId(byId("panel").open ? "panel-reply" : "reply");

export function complain(message, slot = replySlot()) {
  slot.appendChild(notice(message, "refusal")).setAttribute("role", "alert");
}

function countBusy(change) {
  busy += change;
  document.body.setAttribute("aria-busy", String(busy > 0));
}

// A stamp names one version of one fight.
function parseStamp(stamp) {
  const [fight, version] = stamp.split("-");
  return { fight, version: Number(version) };
}

// `request` is given the stamp of the fight on screen: the server obeys nothing that was meant for another.
export function send(request, { from = null, adding = false } = {}) {
  const earlier = queue;
  const answering = from?.closest(".question"); // lines that wait on the answer stay on offer
  let done;
  queue = new Promise((resolve) => {
    done = resolve;
  });
  countBusy(1);
  return earlier.then(async () => {
    release = done;
    const kept = answering ? ".stays" : from?.closest("[data-card]") && "[data-card]";
    const stays = (old) => (kept && old.matches(kept)) || (old.matches(".later") && !old.contains(from));
    const behindPanel = from?.id === "auto-go"; // the table carries on by itself, whatever the referee has open
    const slot = () => (behindPanel ? byId("reply") : replySlot());
    if (!adding) for (const old of [...slot().children]) if (!stays(old)) old.remove();
    try {
      const answer = await request(shown.stamp);
      const closes = answer.changed && answer.asks && !adding && !behindPanel;
      if (closes && !from.closest("[data-live], [data-fix]")) byId("panel").close();
      if (answer.changed) byId("recap")?.remove();
      draw(answer.regions, { ...answer, from });
      slot().insertAdjacentHTML("beforeend", answer.reply);
      reveal(answer);
      return answer;
    } catch (error) {
      complain(error.message);
      return { ok: false };
    } finally {
      done();
      countBusy(-1);
      catchUp();
    }
  });
}

// A second press before the first is answered must not attack again, or answer the next question.
const sending = new Set();
export async function run(submission, from) {
  const source =
    from.closest(".question, [data-composer], .reply, [data-harm], [data-form]:not([data-composer] *)") ??
    from.closest("button");
  if (sending.has(source)) return { ok: false };
  if (source) sending.add(source);
  const answer = await send((seen) => ask("/table/do", { seen, ...submission }), { from });
  sending.delete(source);
  return answer;
}

function reveal({ asks, ok, changed, from }) {
  const typing = document.activeElement === byId("line");
  const said = replySlot().querySelector(".notice:not(.echo)");
  if (byId("panel").open) return said?.scrollIntoView({ block: "nearest" });
  if (said || (changed && !from?.closest(".order"))) {
    const news = said && !asks ? said : byId("question");
    news.scrollIntoView({ block: "nearest" });
  }
  if (asks && !typing && (changed || !ok)) {
    const control = byId("question").querySelector("[data-focus]");
    control?.focus();
    control?.select?.();
  }
}

function draw({ stamp, turn, html }, answer = {}) {
  const fresh = parseStamp(stamp);
  const ours = parseStamp(shown.stamp);
  if (fresh.fight !== ours.fight || !html.order) return location.reload();
  if (fresh.version >= ours.version) morph(byId("simulated"), html.simulated);
  if (fresh.version <= ours.version) return;
  const detail = { ...answer, newTurn: turn !== shown.turn, composer: html.composer };
  Object.assign(shown, { stamp, turn });
  for (const id of ["clock", "order", "question", "log"]) morph(byId(id), html[id]);
  if (detail.newTurn && matchMedia("(min-width: 1000px)").matches) {
    byId("order").querySelector(".up")?.scrollIntoView({ block: "nearest" });
  }
  drawn.dispatchEvent(new CustomEvent("fight", { detail }));
}

// Someone else has moved the fight on: a phone, another tab, or the terminal.
let catching = false;
async function catchUp() {
  const latest = parseStamp(heard);
  const ours = parseStamp(shown.stamp);
  const behind = latest.fight !== ours.fight || latest.version > ours.version;
  if (!behind || catching || (busy && byId("progress").hidden)) return;
  catching = true;
  const wanted = heard;
  const answering = byId("question").contains(document.activeElement);
  try {
    const { regions } = await ask("/table/regions");
    if (regions.stamp !== shown.stamp) byId("reply").querySelector(".refusal")?.remove();
    draw(regions);
    if (answering) byId("question").querySelector("[data-focus]")?.focus();
  } catch {
    // The banner already says that the table cannot be reached.
  } finally {
    catching = false;
  }
  if (heard !== wanted) catchUp();
}

function showProgress(text) {
  const [done, total] = text.split("/").map(Number);
  if (total) release(); // a simulation changes nothing, so play need not wait for it
  for (const box of document.querySelectorAll(".progress")) {
    box.hidden = !total;
    if (!total) continue;
    Object.assign(box.querySelector("progress"), { max: total, value: done });
    box.querySelector("span").textContent = `${done.toLocaleString()} of ${total.toLocaleString()} fights`;
  }
}

listen(
  "/table/events",
  {
    stamp(stamp) {
      heard = stamp;
      catchUp();
    },
    progress: showProgress,
    proposals: () => drawn.dispatchEvent(new Event("proposals")),
  },
  "Onmark has been started again. Open the link that it printed; the fight is saved.",
);
