const form = document.getElementById("setup");

const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));

document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "unassigned" && changed());

for (const button of form.querySelectorAll("[data-tick-heroes]")) {
  button.addEventListener("click", () => {
    for (const box of form.querySelectorAll("[name=heroes]")) box.checked = button.dataset.tickHeroes === "all";
    changed();
  });
}

// Enter in a foe's count means "that many", not "start the battle".
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input[type=number]")) return;
  event.preventDefault();
  changed();
});

const forecast = document.getElementById("forecast");
let askingAgain;
forecast.addEventListener("htmx:afterSettle", () => {
  clearTimeout(askingAgain);
  if (forecast.querySelector("[data-waiting]")) askingAgain = setTimeout(() => htmx.trigger(forecast, "again"), 700);
  else goblin.announce(forecast.innerText);
});

// Nobody should start a hopeless battle unawares.
form.addEventListener("submit", (event) => {
  const trouble = forecast.querySelector("[data-trouble]");
  if (trouble && !confirm(`${trouble.textContent}\n\nStart anyway?`)) event.preventDefault();
});
