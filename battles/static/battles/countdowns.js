// Every countdown on a page. The moments are by the server's clock, in seconds since 1970.
//
//   data-ends="moment"      shows minutes and seconds, for a huddle, a turn or a talk in pairs.
//   data-when-over="text"   beside data-ends: is shown and spoken at the end, in place of 0:00.
//   data-due-at="moment"    shows a question's whole minutes.
let ahead = 0;
let hasAsked = false;

// A phone's own clock can be minutes out. Any answer from the server carries its time, to the second.
async function askTheTime() {
  hasAsked = true;
  try {
    const askedAt = Date.now();
    const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
    // The server read its clock at some point during the wait, so a slow answer is no sign of a wrong clock.
    const doubt = (Date.now() - askedAt) / 2;
    const difference = Date.parse(response.headers.get("Date")) + 500 - (askedAt + doubt);
    if (Math.abs(difference) > 2000 + doubt) ahead = difference;
  } catch { /* offline: its own clock will have to do */ }
}

function secondsUntil(moment) {
  if (!hasAsked) askTheTime();
  return Math.max(0, moment - (Date.now() + ahead) / 1000);
}

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  for (const timer of document.querySelectorAll("[data-ends]")) {
    const left = secondsUntil(timer.dataset.ends);
    const seconds = Math.ceil(left);
    const over = seconds ? "" : timer.dataset.whenOver;
    if (over && timer.textContent === "0:01") goblin.announce(over);
    show(timer, over || `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    timer.classList.toggle("over", Boolean(over));
    timer.parentElement.style.setProperty("--left", left);
  }
  for (const badge of document.querySelectorAll("[data-due-at]")) {
    const minutes = Math.ceil(secondsUntil(badge.dataset.dueAt) / 60);
    show(badge, minutes ? `${minutes} min left` : "Time to move on");
    badge.classList.toggle("warning", !minutes);
  }
}

document.addEventListener("live:drawn", tick);
setInterval(tick, 250);
tick();
