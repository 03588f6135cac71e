// Acts out what has just happened on the projector. Each redraw is the whole truth at once, and the
// motion is laid over it, so the next step can end all of it without anything being lost.

import { EFFECTS, FLIGHT, TELLS, animate, flee, levelUp } from "./effects.js";
import { hush, sound } from "./sound.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const ENDINGS = ["won", "lost", "time"];
const ARRIVALS = ["enter", "reinforcements"];
const one = (selector) => document.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector);
const tokenOf = (id) => one(`#place-${id} .token`);
const pop = (element, at) => animate(element, { opacity: [0, 1, 1], scale: [0.3, 1.25, 1] }, at, 320);
const rise = (element, at) => animate(element, { opacity: [0, 1], translate: ["0 1em", "0 0"] }, at, 350);

let seen = sight();
let running = [];

function sight() {
  const arena = one(".arena");
  return {
    scene: one(".arena, .spoils")?.id,
    step: Number(arena?.dataset.step),
    herald: one(".herald")?.id,
    turn: one(".arena-turn")?.id,
    tokens: new Map([...all(".token")].map((token) => [token.closest("li").id, [token, token.getBoundingClientRect()]])),
  };
}

function showSum() {
  all(".sum .score .die").forEach((die, index) => {
    const thrown = { opacity: [0, 1, 1], rotate: ["-400deg", "15deg", "0deg"], translate: ["-1.5em -2.5em", "0 .15em", "0 0"] };
    animate(die, thrown, FLIGHT - 100 + Math.min(index, 3) * 40, 400);
  });
  all(".score > b").forEach((total) => pop(total, TELLS - 150));
  all(".sum-verdict, .sum-outcome").forEach((verdict) => pop(verdict, TELLS));
}

function playBattle(arena, since, before) {
  const cues = JSON.parse(arena.dataset.cues).filter(([step]) => step > since);
  const hasSum = cues.some(([step, , , actor]) => actor !== null && one(`#sum-${step} .score`));
  const tells = hasSum ? TELLS : 0;
  // What follows from a blow waits until the blow has been seen.
  const follows = hasSum ? TELLS + 600 : 0;
  const moving = !stillness.matches;
  if (hasSum) sound("dice", FLIGHT);
  for (const [step, kind, targets, actor] of cues) {
    const at = [...ENDINGS, ...ARRIVALS].includes(kind) || step > cues[0][0] ? follows : tells;
    sound(kind, at);
    if (!moving) continue;
    EFFECTS[kind]?.(targets.map(tokenOf).filter(Boolean), tokenOf(actor), at);
    if (kind === "flees") targets.filter((id) => before.tokens.has(`place-${id}`)).forEach((id) => flee(...before.tokens.get(`place-${id}`), at));
    for (const place of targets.map((id) => one(`#place-${id}`)).filter(Boolean)) {
      if (kind === "regain" || !place.querySelector(".figure-change")) continue;
      animate(place.querySelector(".tags"), { opacity: [0, 1] }, at, 200);
      pop(place.querySelector(".figure-change"), at);
      // The old number is gone at once, and the new one comes with the damage.
      pop(place.querySelector(".gauge span"), at);
    }
  }
  if (seen.turn !== before.turn && one(".arena-turn.hero")) sound("turn", follows);
  if (!moving) return;
  if (seen.turn !== before.turn) animate(one(".arena-turn"), { translate: ["0 -45%", "0 0"] }, 0, 250);
  if (hasSum) showSum();
  for (const transition of arena.getAnimations({ subtree: true }).filter((each) => each instanceof CSSTransition)) {
    // Bars and falls wait for the dice, and the field stays until the last blow has been seen.
    const { effect } = transition;
    const wait = effect.target.closest(".standee") ? tells : effect.target.parentElement === arena ? follows : 0;
    effect.updateTiming({ delay: effect.getTiming().delay + wait });
  }
  if (seen.herald !== before.herald) rise(one(".herald"), follows);
  if (cues.some(([, kind]) => kind === "enter")) rise(one(".arena-story"), follows + 300);
}

function playSpoils() {
  const moving = !stillness.matches;
  if (moving) all(".spoils .highlights li").forEach((highlight, index) => rise(highlight, index * 220));
  const heroes = all(".spoils .levelled");
  heroes.forEach((hero, index) => {
    const at = 1000 + index * Math.min(450, 3000 / heroes.length);
    const unlocks = hero.querySelectorAll(".unlock");
    sound(unlocks.length ? "unlock" : "level", at);
    if (!moving) return;
    levelUp(hero.querySelector(".emblem"), at, unlocks.length);
    [hero.querySelector(".gain-level b"), ...unlocks].forEach((gain) => pop(gain, at));
  });
}

document.addEventListener("live:drawn", () => {
  const before = seen;
  const arena = one(".arena");
  const isNewScene = one(".arena, .spoils")?.id !== before.scene;
  if (!isNewScene && (!arena || Number(arena.dataset.step) === before.step)) return;
  running.forEach((animation) => animation.cancel());
  one(".effects").replaceChildren();
  hush();
  seen = sight();
  // Coming back from a slide replays nothing, but a battle's first step is its foes' entrance.
  if (arena) playBattle(arena, isNewScene ? seen.step || -1 : before.step, before);
  else playSpoils();
  running = document.getAnimations();
});
