// The session's clock, and the runner's slides for a screen reader.
// The clock counts on from the server's figure, so a laptop with the wrong time does no harm.
{
  let drawn = {};
  const tick = () => {
    for (const clock of document.querySelectorAll(".session-clock[data-seconds]")) {
      if (drawn.seconds !== clock.dataset.seconds) drawn = { seconds: clock.dataset.seconds, at: Date.now() };
      const minutes = Math.floor((Number(clock.dataset.seconds) + (Date.now() - drawn.at) / 1000) / 60);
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
  const slideText = () => document.querySelector("#runner [data-spoken]")?.innerText;
  let spoken = slideText();
  document.addEventListener("live:drawn", () => {
    tick();
    const text = slideText();
    if (text && text !== spoken) goblin.announce(text);
    spoken = text;
  });
}
