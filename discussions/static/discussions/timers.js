// Counts down to data-ends (think, pair, share) and data-due-at (a question's minutes), by the server's clock.
{
  const offset = Number(document.currentScript.dataset.now) - Date.now() / 1000;
  const secondsUntil = (moment) => Math.floor(Number(moment) - Date.now() / 1000 - offset);
  const say = (element, text) => {
    if (element.textContent !== text) element.textContent = text;
  };
  const tick = () => {
    for (const timer of document.querySelectorAll("[data-ends]")) {
      const left = secondsUntil(timer.dataset.ends) + 1;
      if (left <= 0 && timer.textContent === "0:01") goblin.announce("Time is up.");
      say(timer, left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up");
      timer.classList.toggle("over", left <= 0);
    }
    for (const badge of document.querySelectorAll("[data-due-at]")) {
      const minutes = Math.ceil(secondsUntil(badge.dataset.dueAt) / 60);
      say(badge, minutes > 0 ? `${minutes} min left` : "Time to move on");
      badge.classList.toggle("warning", minutes <= 0);
    }
  };
  tick();
  setInterval(tick, 250);
  document.addEventListener("live:drawn", tick);
}
