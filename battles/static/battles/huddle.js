// Counts a huddle down to its data-ends, which is by the server's clock. The server ends the huddle.

let ahead = 0;
let hasAsked = false;

// A phone's own clock can be minutes out. Any answer from the server carries its time, to the second.
async function askTheTime() {
  hasAsked = true;
  try {
    const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
    const difference = Date.parse(response.headers.get("Date")) + 500 - Date.now();
    if (Math.abs(difference) > 2000) ahead = difference;
  } catch { /* offline: its own clock will have to do */ }
}

function tick() {
  for (const timer of document.querySelectorAll("[data-ends]")) {
    if (!hasAsked) askTheTime();
    const left = Math.max(0, timer.dataset.ends - (Date.now() + ahead) / 1000);
    const seconds = Math.ceil(left);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (timer.textContent !== text) timer.textContent = text;
    timer.parentElement.style.setProperty("--left", left);
  }
}

document.addEventListener("live:drawn", tick);
setInterval(tick, 250);
tick();
