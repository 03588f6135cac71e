// No new button takes a tap that was meant for the old one. A control that appears where another just
// stood, or under the finger that has just tapped, lets taps pass for a moment. Keys are never held up.
//
// It is done with pointer-events (see controls.css), which a browser test sees and waits out.

const SETTLING = 500; // The usual limit of a double click.
const CONTROLS = "button, a[href], summary, label, input:is([type=radio], [type=checkbox])";
const timers = new WeakMap();
let lastTap = null;

// Each control on screen, with where it is and what pressing it would do.
export function controlsOnScreen() {
  // The same choice at a later step is another move: it may be the next hero's.
  const step = document.querySelector("input[name=step]")?.value;
  const found = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (!box.width || box.bottom < 0 || box.top > innerHeight) continue;
    const { value, href, textContent, name } = control;
    found.set(control, { box, meaning: [value, href, textContent, name === "choice" && step].join() });
  }
  return found;
}

const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
// A second tap seldom lands exactly on the first.
const around = ({ clientX: x, clientY: y }) => ({ left: x - 12, right: x + 12, top: y - 12, bottom: y + 12 });

function settle(control) {
  control.toggleAttribute("data-local-settling", true);
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(() => control.removeAttribute("data-local-settling"), SETTLING));
}

// `before` is what controlsOnScreen() gave before the page changed. Only controls over `aims` are held.
export function holdNewControls(before, aims = [...before.values()].map(({ box }) => box)) {
  const finger = lastTap && performance.now() - lastTap.timeStamp < SETTLING ? [around(lastTap)] : [];
  for (const [control, { box, meaning }] of controlsOnScreen()) {
    const was = before.get(control);
    const isSame = was?.meaning === meaning && Math.abs(was.box.top - box.top) < box.height / 2 && Math.abs(was.box.left - box.left) < box.width / 2;
    if (!isSame && [...aims, ...finger].some((aim) => overlap(aim, box))) settle(control);
  }
}

// A tap may open a sheet with no word from the server. A click that a key made has no detail.
let beforeTap;
addEventListener("click", (event) => {
  if (!event.detail) return;
  // Someone whose system allows a slower double click is not held to ours.
  if (event.detail > 1 && event.target.closest("button")?.closest("[hx-swap=morph]")) {
    event.preventDefault();
    event.stopPropagation();
  }
  lastTap = event;
  beforeTap = controlsOnScreen();
}, true);
addEventListener("click", (event) => event.detail && holdNewControls(beforeTap, []));

// The second half of a double tap must not repeat the first, however soon the answer comes.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const cause = detail.requestConfig.triggeringEvent;
  const button = cause?.submitter ?? cause?.target.closest?.("button");
  if (lastTap && performance.now() - lastTap.timeStamp < SETTLING && button?.contains(lastTap.target)) settle(button);
});

// A sheet that htmx fetches.
let beforeSwap;
document.addEventListener("htmx:beforeSwap", () => { beforeSwap = controlsOnScreen(); });
document.addEventListener("htmx:afterSwap", () => holdNewControls(beforeSwap, []));
