// The forecast panel at set-up. data-fit="token" puts a fit into the form ("" takes it out),
// data-fit-start starts one, and data-fit-close stops a fit or discards its preview.
{
  const byId = (id) => document.getElementById(id);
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
      byId("fit-start").scrollIntoView({ block: "center" });
      byId("fit-start").click();
    }
  });

  // A preview answers the form as it was. A fit that is still running starts again by itself.
  document.addEventListener("change", ({ target }) => {
    if (target.form === byId("fitted").form && document.querySelector(".fit-preview")) closeFit();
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
