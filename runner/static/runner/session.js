// The session's clock, the runner's slides for a screen reader, and guards for its buttons.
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

  // A part's button or Copy, if it kept the focus after a click, would take the Enter that is meant for the page.
  // It lets go only once the form is sent, since htmx forgets a button that loses the focus.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail) setTimeout(() => target.closest("#runner .phases button, #runner [data-copy]")?.blur());
  });

  const walkIn = document.getElementById("walk-in");
  if (walkIn) {
    // A refused name is answered at the form's address, where a reload or Back would send it again.
    if (location.pathname !== walkIn.dataset.page) history.replaceState(null, "", walkIn.dataset.page + location.hash);
    // A second click would be told that the name is taken.
    let isSent = false;
    walkIn.addEventListener("submit", (event) => {
      if (isSent) event.preventDefault();
      isSent = true;
    });
    for (const moment of ["input", "pageshow"]) addEventListener(moment, () => { isSent = false; });
  }
}
