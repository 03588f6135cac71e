// How each cue looks. An effect takes the tokens that it befalls, the token that caused it, and when it lands.
// None of it carries a fact: the page beneath is already the battle as it stands.

const GOLD = "#ffd75e", RED = "#ff6a48", GREEN = "#8cf0a0", ICE = "#bfeaff", VIOLET = "#cf94ff", SMOKE = "#d8d2e4";
// A missile is in the air for this long, and the dice land before it tells.
export const FLIGHT = 420;
export const TELLS = 900;

const layer = document.querySelector(".effects");
const between = (least, most) => least + Math.random() * (most - least);

export function animate(element, frames, delay, duration, easing = "ease-out", fill = "backwards") {
  return element?.animate(frames, { delay, duration, easing, fill });
}

// Where the token is going to stand, which its box does not say while it is gliding there.
function spot(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const at = { x: left + width / 2, y: top + height / 2, size: width };
  const place = element.closest(".arena-side li");
  if (place) {
    const [field, now] = [place.offsetParent, place].map((each) => each.getBoundingClientRect());
    at.x += field.left + field.width * place.style.getPropertyValue("--x") / 100 - now.left - now.width / 2;
    at.y += field.top + field.height * place.style.getPropertyValue("--y") / 100 - now.top - now.height / 2;
  }
  return at;
}

function sprite(shape, paint, { x, y }, size, frames, delay, duration, easing) {
  const element = Object.assign(document.createElement("i"), { className: shape });
  element.style.cssText = `--paint:${paint};left:${x - size / 2}px;top:${y - size / 2}px;width:${size}px;height:${size}px`;
  layer.append(element);
  animate(element, frames, delay, duration, easing, "none").onfinish = () => element.remove();
}

// `lift` carries the pieces up as they spread, or down when it is negative.
function scatter(token, shape, paint, delay, { count = 10, size = 0.2, reach = 0.85, lift = 0, duration = 650 } = {}) {
  const at = spot(token);
  for (let index = 0; index < count; index++) {
    const angle = (index + Math.random()) / count * 2 * Math.PI;
    const far = at.size * reach * between(0.6, 1);
    const rotate = shape === "shard" ? `${angle}rad` : "0rad";
    sprite(shape, paint, at, Math.min(at.size, innerWidth / 8) * size * between(0.7, 1.2), [
      { opacity: 1, rotate, translate: `${Math.cos(angle) * far * 0.3}px ${Math.sin(angle) * far * 0.3}px` },
      { opacity: 1, offset: 0.7 },
      { opacity: 0, rotate, translate: `${Math.cos(angle) * far}px ${Math.sin(angle) * far - lift * at.size}px` },
    ], delay, duration);
  }
}

function bloom(token, shape, paint, delay, size = 1.5, duration = 450) {
  const at = spot(token);
  sprite(shape, paint, at, at.size * size, [{ opacity: 1, scale: 0.4 }, { opacity: 0.9, offset: 0.6 }, { opacity: 0, scale: 1 }], delay, duration);
}

function throwAt(actor, target, shape, paint) {
  if (!actor || actor === target) return;
  const [from, to] = [spot(actor), spot(target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const arc = Math.abs(dx) * 0.14;
  const frames = [0, 0.2, 0.4, 0.6, 0.8, 1].map((part) => ({
    opacity: 1,
    translate: `${dx * part}px ${dy * part - arc * 4 * part * (1 - part)}px`,
    rotate: `${Math.atan2(dy - arc * 4 * (1 - 2 * part), dx) + (dx < 0 && dy - arc * 4 * (1 - 2 * part) < 0 ? 2 * Math.PI : 0)}rad`,
  }));
  const size = Math.min(from.size, to.size) * 0.85;
  for (let tail = 5; tail >= 0; tail--) {
    sprite(shape, tail ? paint : "#fff", from, size * (1 - tail * 0.13), frames, 80 + tail * 20, FLIGHT - 80, "ease-in");
  }
}

function lunge(actor, target) {
  if (!actor || !target) return;
  const way = Math.sign(spot(target).x - spot(actor).x);
  animate(actor, { translate: ["0", `${-way * 8}%`, `${way * 40}%`, "0"], rotate: ["0deg", `${-way * 6}deg`, `${way * 10}deg`, "0deg"] }, 0, 520);
}

const shake = (token, at) => animate(token, { translate: ["0", "-9%", "8%", "-5%", "3%", "0"] }, at, 420, "linear");
const hop = (token, at) => animate(token, { translate: ["0 0", "0 -18%", "0 0"] }, at, 450);
const each = (effect) => (tokens, actor, at) => tokens.forEach((token, index) => effect(token, at, actor, index));

function blow(shape, paint) {
  return (tokens, actor) => {
    lunge(actor, tokens[0]);
    for (const token of tokens) {
      throwAt(actor, token, shape, paint);
      bloom(token, "burst", paint, FLIGHT, token.closest(".boss") ? 0.7 : 1.2, 340);
      scatter(token, "star", paint, FLIGHT);
      shake(token, FLIGHT);
    }
  };
}

function mend(token, at) {
  bloom(token, "ring", GREEN, at);
  scatter(token, "cross", GREEN, at, { count: 8, reach: 0.55, lift: 0.6, duration: 1000 });
}

const enter = each((token, at, _, index) => {
  const lands = at + index * 110;
  bloom(token, "ring", RED, lands + 380, 1.9);
  scatter(token, "puff", SMOKE, lands + 380, { size: 0.35, count: 8, reach: 1 });
  // Last, since it moves the token from where the dust is to rise.
  animate(token.parentElement, [{ opacity: 0, translate: "0 -70%", scale: 1.5 }, { opacity: 1, translate: "0 0", scale: 1 }], lands, 380, "ease-in");
  if (token.closest(".boss")) animate(token.closest(".arena-field"), { translate: ["0 0", "0 1.5%", "0 -1%", "0 .5%", "0 0"] }, lands + 380, 450);
});

function confetti(at) {
  for (let index = 0; index < 70; index++) {
    const frames = [
      { opacity: 1, translate: "0 0", transform: "rotate3d(1, 1, 1, 0deg)" },
      { opacity: 1, translate: `${between(-12, 12)}vw 110vh`, transform: `rotate3d(1, 1, 1, ${between(400, 1100)}deg)` },
    ];
    const paint = [GOLD, RED, GREEN, ICE, VIOLET][index % 5];
    sprite("", paint, { x: between(0, innerWidth), y: -30 }, innerWidth * between(0.007, 0.014), frames, at + between(0, 1200), between(1800, 2800), "linear");
  }
}

function ending(at, heading) {
  const outcome = document.querySelector(".outcome");
  animate(outcome, { opacity: [0, 1] }, at, 400);
  animate(outcome?.querySelector("h2"), heading, at + 100, 800);
  return outcome?.querySelectorAll(".emblem") ?? [];
}

export function levelUp(emblem, at, unlocked) {
  hop(emblem, at);
  bloom(emblem, "ring", GOLD, at, unlocked ? 2.6 : 1.8);
  scatter(emblem, "star", GOLD, at, unlocked ? { count: 18, size: 0.35, reach: 1.5, duration: 1000 } : { lift: 0.4 });
}

export const EFFECTS = {
  strike: blow("slash", GOLD),
  spell: blow("orb", VIOLET),
  block: each((token) => bloom(token, "shield", "#9cc4f0", FLIGHT, 1.1, 650)),
  heal: each((token, at, actor) => {
    throwAt(actor, token, "orb", GREEN);
    mend(token, at);
  }),
  regain: each((token, at) => scatter(token, "cross", GREEN, at + 400, { count: 2, size: 0.13, reach: 0.4, lift: 0.4 })),
  frost: each((token, _, actor) => {
    throwAt(actor, token, "shard", ICE);
    scatter(token, "shard", ICE, FLIGHT, { size: 0.4 });
  }),
  freeze: each((token, at) => {
    token.animate({ opacity: [0, 1] }, { pseudoElement: "::after", delay: at, duration: 300, fill: "backwards" });
    bloom(token, "ring", ICE, at);
    scatter(token, "star", "#fff", at);
  }),
  thaw: each((token, at) => scatter(token, "drop", ICE, at, { reach: 0.5, lift: -0.5 })),
  boon: each((token, _, actor) => {
    throwAt(actor, token, "star", VIOLET);
    bloom(token, "ring", VIOLET, FLIGHT);
    scatter(token, "star", VIOLET, FLIGHT, { lift: 0.4 });
  }),
  hide: each((token, at) => scatter(token, "puff", SMOKE, at, { size: 0.7, reach: 0.5, lift: 0.2, duration: 1000 })),
  fall: each((token, at) => {
    scatter(token, "puff", SMOKE, at + 250, { size: 0.4, count: 7, lift: -0.2 });
    scatter(token, "star", GOLD, at + 250, { count: 5, reach: 0.5, lift: 0.5, duration: 1000 });
  }),
  enter,
  reinforcements: enter,
  tires: each((token, at) => {
    animate(token, { rotate: ["0deg", "16deg", "12deg", "0deg"], translate: ["0 0", "0 8%", "0 8%", "0 0"] }, at, 1400);
    scatter(token, "drop", ICE, at, { count: 6, size: 0.14, reach: 0.6, lift: -0.4, duration: 1200 });
  }),
  cracks: each((token, at) => {
    shake(token, at);
    bloom(token, "shield", "#9cc4f0", at, 1, 350);
    scatter(token, "shard", "#c3ccd0", at + 300, { count: 14, size: 0.4, lift: -0.4 });
  }),
  enraged: each((token, at) => {
    animate(token, { scale: [1, 1.2, 1.15, 1] }, at, 900);
    bloom(token, "ring", RED, at, 1.9);
    scatter(token, "drop", RED, at, { count: 14, size: 0.3, reach: 0.6, lift: 0.6, duration: 1000 });
  }),
  breath: each((token, at, _, index) => mend(token, at + index * 90)),
  helped_up: each((token, at) => levelUp(token, at, true)),
  won(_, __, at) {
    ending(at, { scale: [0.2, 1.15, 1] }).forEach((emblem, index) => levelUp(emblem, at + 600 + index * 110));
    confetti(at);
  },
  lost: (_, __, at) => ending(at, { translate: ["0 -50%", "0 0"], opacity: [0, 1] }),
  time: (_, __, at) => ending(at, { rotate: ["-7deg", "5deg", "-3deg", "0deg"] }),
};

// The one who flees is no longer on the page, so the token that was there is what runs.
export function flee(token, box, at) {
  const runner = token.querySelector("img").cloneNode();
  runner.style.cssText = `position:absolute;border-radius:50%;left:${box.left}px;top:${box.top}px;width:${box.width}px`;
  layer.append(runner);
  animate(runner, { translate: ["0", "-3vw", "60vw"], rotate: ["0deg", "-15deg", "300deg"] }, at, 1000, "ease-in").onfinish = () => runner.remove();
}
