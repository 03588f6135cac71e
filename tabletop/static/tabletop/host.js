// Tells the table that its host is still here, so that the host's controls stay with them.

const EVERY = 30000;
// A page that nobody has touched for this long has been left behind.
const FORGOTTEN_AFTER = 30 * 60000;
const form = document.getElementById("host-here");
let touched = Date.now();

function report() {
  if (Date.now() - touched > FORGOTTEN_AFTER) return;
  fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => { /* offline */ });
}

function wake() {
  const wasForgotten = Date.now() - touched > FORGOTTEN_AFTER;
  touched = Date.now();
  if (wasForgotten) report();
}

for (const sign of ["pointerdown", "pointermove", "keydown"]) addEventListener(sign, wake, { passive: true });
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  touched = Date.now();
  report();
});
setInterval(report, EVERY);
