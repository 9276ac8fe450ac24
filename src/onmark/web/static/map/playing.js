// The tools of play: moving and turning tokens, attacking, opening doors, and aiming at the ground.

import { carry, moveTo, stroke, tokenUnder } from "./dragging.js";
import { centre, FACINGS, facingTo } from "./hexes.js";

const OTHER_STATE = { shut: "open", open: "shut" };

export const objectUnder = ({ target }) => target.closest("[data-object]")?.dataset.object;
const doorUnder = ({ target }) => target.closest("[data-door]")?.dataset;

// `table` has `board`, `sights`, `send(lines)`, `act(at)` for the composer's action, and `known`, the server's last word.
export function playTool(table) {
  const { board, sights, send } = table;
  const isUp = (token) => token.matches(".up");
  const isInPlay = () => !document.querySelector(".question") && !board.svg.querySelector(".ghost");

  function targetUnder(event) {
    const token = tokenUnder(event);
    if (token && (isUp(token) || event.target.closest(".facing"))) return "";
    return (isInPlay() && (token?.dataset.name ?? objectUnder(event))) || "";
  }

  function describe(event) {
    const [token, thing, door] = [tokenUnder(event), objectUnder(event), doorUnder(event)];
    if (token)
      return event.target.closest(".facing") ? `Drag to turn ${token.dataset.name}` : token.getAttribute("aria-label");
    if (door) return door.state === "window" ? "A window" : `Click to ${OTHER_STATE[door.state]} the door`;
    return thing ? `${thing}: ${table.known.objects[thing]}` : board.hexUnder(event);
  }

  // One click attacks a foe whom a mouse is over. Anything else is shown by a first click, and attacked by a second.
  const isReady = (event) => event.pointerType !== "touch" && tokenUnder(event)?.matches(".foe");

  return {
    hover(event) {
      const target = targetUnder(event);
      board.hint(describe(event));
      if (target && isReady(event)) sights.show({ target });
      else if (!(target && sights.isOn({ target }))) sights.clear();
    },
    leave() {
      sights.clear();
      board.hint();
    },
    async click(event) {
      const [target, door] = [targetUnder(event), doorUnder(event)];
      if (door && door.state in OTHER_STATE) {
        board.hint(); // it would go on offering what has just been done
        return send([`door ${door.door} ${OTHER_STATE[door.state]}`]);
      }
      board.hint(describe(event));
      if (!target) return sights.clear();
      if (!isReady(event) && !sights.isOn({ target })) return sights.show({ target });
      table.act({ target });
    },
    grab(event) {
      const token = tokenUnder(event);
      if (!token) return null;
      if (event.target.closest(".facing")) return turn(table, token);
      const plan = (hex, facing, { shiftKey }) => {
        const { moves } = board.scene;
        if (moves?.name === token.dataset.name && !shiftKey) return moveTo(moves, hex, facing);
        const line = `place ${token.dataset.typed} hex=${hex}${facing && ` facing=${facing}`}`;
        return { line, reaches: true, hint: `Put down at ${hex}, at no cost` };
      };
      return carry(board, token, plan, ({ line }) => send([line]));
    },
  };
}

function turn({ board, send }, token) {
  const { hex, facing, typed } = token.dataset;
  const point = (way) =>
    token.querySelector(".facing").setAttribute("transform", `rotate(${60 * FACINGS.indexOf(way)})`);
  const wayTo = (event) => facingTo(centre(hex), board.camera.pointAt(event));
  return {
    move(event) {
      point(wayTo(event));
      board.layer("sketch").replaceChildren(stroke(centre(hex), board.camera.pointAt(event), "tether"));
      board.hint(`Facing ${wayTo(event)}`);
    },
    drop: (event) => wayTo(event) !== facing && send([`place ${typed} facing=${wayTo(event)}`]),
    end() {
      point(token.dataset.facing);
      board.layer("sketch").replaceChildren();
    },
  };
}

export function areaTool(table) {
  const { board, sights } = table;
  return {
    hover(event) {
      const hex = board.hexUnder(event);
      if (hex) sights.show({ hex });
      else sights.clear();
    },
    leave: () => sights.clear(),
    async click(event) {
      const hex = board.hexUnder(event);
      if (!hex) return;
      if (event.pointerType === "touch" && !sights.isOn({ hex })) return sights.show({ hex });
      if (await table.act({ hex })) table.choose("play");
    },
  };
}
