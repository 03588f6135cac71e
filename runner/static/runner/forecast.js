// The forecast panel at set-up. data-fit="token" puts a fit into the form ("" takes it out),
// data-fit-start starts one, and data-fit-close stops a fit or discards its preview.
// Starting the battle while a preview shows uses that fit.
{
  const byId = (id) => document.getElementById(id);
  const form = byId("fitted").form;
  const closeFit = () => byId("fit").replaceChildren();

  document.addEventListener("click", ({ target }) => {
    const use = target.closest("[data-fit]");
    if (use) {
      closeFit();
      byId("fitted").value = use.dataset.fit;
      byId("fitted").dispatchEvent(new Event("change", { bubbles: true }));
      byId("forecast-title").focus();
    } else if (target.closest("[data-fit-close]")) {
      closeFit();
      byId("fit-start").focus();
    } else if (target.closest("[data-fit-start]")) {
      byId("start-check").close();
      byId("fit-start").focus();
      if (!document.querySelector(".fit-progress")) byId("fit-start").click();
    }
  });

  // Nobody should start a hopeless battle unawares, so starting waits for the forecast and asks if it is bad.
  let forecastIsDue = true;
  function objection() {
    if (byId("fit-use")) return null;
    if (document.querySelector(".fit-progress")) return ["The fit is not ready yet", "Starting now would use the foes as they were."];
    if (forecastIsDue) return ["Checking the odds…", "The battle starts in a moment if the party has a fair chance."];
    const trouble = document.querySelector("[data-trouble]");
    return trouble && [trouble.textContent, trouble.dataset.trouble];
  }
  function ask([title, why]) {
    byId("start-check-title").textContent = title;
    byId("start-check-why").textContent = why;
    if (!byId("start-check").open) byId("start-check").showModal();
  }
  form.addEventListener("submit", (event) => {
    const question = event.submitter?.id !== "start-anyway" && objection();
    if (question) {
      event.preventDefault();
      ask(question);
      return;
    }
    byId("start-check").close();
    if (byId("fit-use")) byId("fitted").value = byId("fit-use").dataset.fit;
  });

  // A change made while a forecast is on its way is answered by the next one.
  let changedSinceAsking = false;
  form.addEventListener("change", () => { forecastIsDue = changedSinceAsking = true; });
  byId("forecast").addEventListener("htmx:beforeRequest", () => { changedSinceAsking = false; });
  byId("forecast").addEventListener("htmx:afterRequest", () => {
    if (changedSinceAsking) return;
    forecastIsDue = false;
    if (byId("start-check").open && !byId("fit").firstElementChild) form.requestSubmit();
  });

  // A preview answers the form as it was. A fit that is still running starts again by itself.
  document.addEventListener("change", (event) => {
    const { target } = event;
    // Who rolls and who presses the button change no odds.
    if (target.matches("[name=dice], [name=foes_play_themselves]")) event.stopPropagation();
    else if ((target.form ?? target) === form && document.querySelector(".fit-preview")) closeFit();
  }, true);

  // Only the fit reads these, so the forecast need not run again.
  document.querySelector(".fit-wishes").addEventListener("change", (event) => event.stopPropagation());

  let folds = [];
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // The answer to a fit that has been stopped or replaced must not start it again.
    if (detail.target.id === "fit" && !detail.requestConfig.elt.isConnected) detail.shouldSwap = false;
    if (detail.target.id === "forecast") folds = [...detail.target.querySelectorAll("details")];
  });
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (byId("fit-use") && byId("start-check").open) byId("start-check").close();
    if (detail.target.id !== "forecast") return;
    for (const { id, open } of folds) byId(id)?.toggleAttribute("open", open);
    const figures = [...detail.target.querySelectorAll(".forecast-figures")];
    if (figures.length) goblin.announce(`Forecast: ${figures.map(({ innerText }) => innerText).join(". ")}`);
  });

  // A failed stage ends the chain, so its bar must not stay as if it were running.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful && detail.elt.matches(".fit-progress")) detail.elt.remove();
  });
}
