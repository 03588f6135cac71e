// Your own die, and a blow against you. The page always shows the battle as it stands: these lie over it
// for a moment, take no taps, and are cut short by the next exchange.

let lastBlow = document.querySelector(".blow");

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const show = (...parts) => document.getElementById("moment")?.replaceChildren(...parts);
const textOf = (part, selector) => part.querySelector(selector)?.textContent ?? "";

function thrown(blow) {
  const dice = [...blow.querySelectorAll(".exchange-side:first-child .die")];
  if (!dice.length) return [];
  const landed = element("div", "moment-dice", ...dice.map((die) => element("span", "die d20", die.textContent)));
  return [element("div", "thrown", landed, element("b", "", textOf(blow, ".exchange-verdict b")), element("p", "", textOf(blow, ".blow-foot b")))];
}

function struck(blow, place) {
  const side = blow.querySelectorAll(".exchange-side")[place + 1];
  const outcome = textOf(side, ".exchange-outcome") || textOf(blow, ".exchange-verdict b");
  const attacker = blow.querySelector(".emblem").cloneNode();
  return [element("div", "struck", attacker, element("p", "", "You are hit!"), element("b", "", outcome))];
}

export function actOut() {
  const blow = document.querySelector(".blow");
  const me = document.getElementById("hero-panel")?.dataset.me;
  const place = blow && me ? blow.dataset.at.split(" ").indexOf(me) : -1;
  const isMine = blow?.dataset.by === me;
  const isHit = place >= 0 && Boolean(blow.querySelector(".exchange.harm"));
  blow?.toggleAttribute("data-local-mine", isMine);
  blow?.toggleAttribute("data-local-hit", isHit);
  if (blow === lastBlow) return;
  // Undo brings an earlier exchange back, and that has been seen.
  const isNews = blow && (!lastBlow || Number(blow.dataset.step) > Number(lastBlow.dataset.step));
  lastBlow = blow;
  if (isNews && isHit) {
    show(...struck(blow, place));
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(400);
  } else show(...(isNews && isMine ? thrown(blow) : []));
}

// The die is in the air from the tap until the answer, which is never held back for it.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("[data-throws]")) return;
  const inTheAir = element("div", "in-the-air", element("span", "die d20"));
  show(inTheAir);
  xhr.addEventListener("loadend", () => inTheAir.remove());
});
