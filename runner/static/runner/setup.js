const form = document.getElementById("setup");

const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));

document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "unassigned" && changed());

for (const button of form.querySelectorAll("[data-tick-heroes]")) {
  button.addEventListener("click", () => {
    for (const box of form.querySelectorAll("[name=heroes]")) box.checked = button.dataset.tickHeroes === "all";
    changed();
  });
}

// Enter in a foe's count or a party's name means "that is it", not "start the battle".
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input[type=number], input[type=text]")) return;
  event.preventDefault();
  changed();
});

const forecast = document.getElementById("forecast");
let askingAgain;
forecast.addEventListener("htmx:afterSettle", () => {
  clearTimeout(askingAgain);
  const parties = forecast.querySelector("[data-waiting]")?.dataset.waiting;
  // A large hall is asked about less often, which leaves the computer to its fits.
  if (parties) askingAgain = setTimeout(() => htmx.trigger(forecast, "again"), Math.max(700, parties * 60));
  else goblin.announce(forecast.innerText);
});

// Nobody should start a hopeless battle unawares.
form.addEventListener("submit", (event) => {
  const trouble = forecast.querySelector("[data-trouble]");
  if (trouble && !confirm(`${trouble.textContent}\n\nStart anyway?`)) event.preventDefault();
});
