import { byId, ignoreDoubleClicks, on, showPresentColumn } from "../dom.js";
import { playersMap } from "../map/players.js";
import { morph } from "../morph.js";
import { listen } from "../net.js";
import { narrowAgain } from "../search.js";
import { refresh, standAside } from "./drafting.js";
import { playOn } from "./map.js";
import { post } from "./sending.js";

const GONE = "This link is no longer good. Scan the code on the referee's screen again.";
const usualTitle = document.title;
let calling = "";

// The title and a buzz say that the table is waiting for this player.
function signal() {
  const call = document.querySelector("[data-ticket], .plan.calls") ?? document.querySelector(".turn.yours");
  const words = call?.querySelector("h1, h2").textContent ?? "";
  document.title = words ? `${words} · ${usualTitle}` : usualTitle;
  const now = words + (call?.dataset.ticket ?? "") + (call?.querySelector(".dice") ? " dice" : "");
  if (now !== calling) standAside(Boolean(document.querySelector("[data-ticket], .dice")));
  if (now && now !== calling) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    if (!call.matches(".turn")) call.scrollIntoView({ block: "nearest" });
  }
  calling = now;
}

const part = (id) => (html) => {
  const folded = [...byId(id).querySelectorAll("details:not([open])")];
  morph(byId(id), html);
  for (const fold of folded) fold.open = false;
  showPresentColumn();
  narrowAgain();
  signal();
};

const seated = document.body.matches(".seated");
const drawMap = playersMap(byId("map"), seated ? { use: playOn } : {});

ignoreDoubleClicks();
signal();
listen(
  `/players/events${location.search}`,
  {
    ...Object.fromEntries(["everyone", "plans", "actions", "card"].map((id) => [id, part(id)])),
    screen(html) {
      part("screen")(html);
      if (seated) refresh();
    },
    map(data) {
      drawMap(data);
      if (!seated) Object.assign(byId("map-only"), { hidden: byId("map").hidden, search: location.search });
    },
    revoked() {
      document.querySelector("main").hidden = true;
      Object.assign(byId("offline"), { textContent: GONE, hidden: false });
    },
  },
  GONE,
);

on("submit", "[data-ticket]", (form, event) => {
  const answer = event.submitter?.value || form.elements.total.value;
  post("/api/players/answer", { answer, ticket: form.dataset.ticket }, form.querySelector("[role=alert]"));
});

on("click", "[data-do]", (button) => {
  post("/players/plan", { do: button.dataset.do, id: Number(button.closest("[data-plan]").dataset.plan) });
});
on("change", "[data-opts-out]", (box) => post("/players/plan", { do: "give", opts_out: box.checked }));
on("submit", ".dice", (form) => {
  const opts_out = form.parentElement.querySelector("[data-opts-out]")?.checked; // its own request may yet be on the way
  post("/players/plan", { do: "give", totals: Object.fromEntries(new FormData(form)), opts_out });
});
