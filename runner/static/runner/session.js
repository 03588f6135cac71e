// The session's clock, and the runner's slides for a screen reader.
// The clock counts on from the server's figure, so a laptop with the wrong time does no harm.
{
  const drawnAt = new WeakMap();
  const tick = () => {
    for (const clock of document.querySelectorAll(".session-clock[data-seconds]")) {
      if (!drawnAt.has(clock)) drawnAt.set(clock, Date.now());
      const minutes = Math.floor((Number(clock.dataset.seconds) + (Date.now() - drawnAt.get(clock)) / 1000) / 60);
      const left = Number(clock.dataset.due) - minutes;
      const badge = clock.querySelector("[data-left]");
      clock.querySelector("[data-minutes]").textContent = minutes;
      badge.textContent = `${badge.dataset.left}: ${Math.abs(left)} min ${left < 0 ? "over" : "left"}`;
      badge.classList.toggle("warning", left >= 0 && left < 3);
      badge.classList.toggle("error", left < 0);
    }
  };
  tick();
  setInterval(tick, 5000);
  document.addEventListener("htmx:afterSwap", tick);
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const slide = target.id === "runner" && target.querySelector("[data-spoken]");
    if (slide) goblin.announce(slide.innerText);
  });
}
