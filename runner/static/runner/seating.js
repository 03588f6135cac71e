// Rearranging the parties at set-up: choose a name, then a party to move it to or another name to swap with.

const form = document.getElementById("setup");
const seating = document.getElementById("seating");
const { seats, mix, parties } = form.elements;
const cards = () => [...seating.querySelectorAll("[data-party]")];
const peopleOf = (card) => [...card.querySelectorAll(".person")];
const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));

function choose(person) {
  for (const card of cards()) {
    for (const each of peopleOf(card)) each.setAttribute("aria-pressed", each === person);
    card.querySelector("[data-move-here]").hidden = !person || card.contains(person);
  }
}

function moveTo(card, person) {
  card.querySelector(".party-people").append(person);
  goblin.announce(`${person.textContent} is now in ${card.querySelector("input").value}.`);
}

seating.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const chosen = seating.querySelector("[aria-pressed=true]");
  const [from, to] = [chosen, button].map((each) => each?.closest("[data-party]"));
  if (!chosen || from === to) return choose(button === chosen ? null : button);
  if (button.matches(".person")) moveTo(from, button);
  moveTo(to, chosen);
  choose(null);
  chosen.focus();
  seats.value = cards().flatMap((card) => peopleOf(card).map(({ value }) => `${value}:${card.dataset.party}`)).join(" ");
  changed();
});

form.querySelector("[data-mix]").addEventListener("click", () => {
  seats.value = "";
  mix.value = 1 + Math.floor(Math.random() * 1e6);
  changed();
});

parties.addEventListener("change", () => { seats.value = ""; });

form.querySelector("[data-copy-parties]").addEventListener("click", ({ currentTarget }) => {
  const line = (card) => `${card.dataset.party}. ${card.querySelector("input").value}: ${peopleOf(card).map((each) => each.textContent).join(", ")}`;
  currentTarget.dataset.copy = cards().map(line).join("\n");
});
