// Puts an attack or a choice of losses together. The server draws one hidden button for each plan
// (see screen/controls.py), and this shows the one for the mode and the rival that are chosen.

const all = (selector) => [...document.querySelectorAll(`#wars ${selector}`)];
const chosen = (name) => all(`[name=${name}]:checked`)[0]?.value ?? "";
const numbers = (text) => text.split(" ").filter(Boolean);
const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const LEADER_AT_RISK = "Your Leader could be killed in this fight, and you would be out.";

function write(id, text) {
  const line = document.getElementById(id);
  // Writing the same words again would have a screen reader repeat them.
  if (line.textContent !== text) line.textContent = text;
  line.hidden = !text;
}

function offerCards(plan) {
  const orders = plan.closest(".orders");
  const [options, preset, doomed] = ["options", "preset", "doomed"].map((list) => numbers(plan.dataset[list]));
  const ticks = all("[name=picked]");
  for (const tick of ticks) {
    tick.disabled = !options.includes(tick.value);
    if (orders.dataset.localMode !== plan.dataset.mode) tick.checked = preset.includes(tick.value);
  }
  orders.dataset.localMode = plan.dataset.mode;
  for (const card of all("[data-card]")) card.classList.toggle("lost", doomed.includes(card.dataset.card));
  return ticks.filter((tick) => tick.checked && !tick.disabled);
}

function advice(plan, picked) {
  const { least, most, sixths, options } = plan.dataset;
  if (sixths) {
    if (!picked.length) return "Tick the cards to send.";
    const sides = picked.map((tick) => Number(numbers(sixths)[numbers(options).indexOf(tick.value)]));
    const kills = sides.reduce((sum, each) => sum + each) / 6;
    return `Sending ${plural(picked.length, "card")}: expect ${kills.toFixed(1)} Kills.`;
  }
  if (most === "0") return "";
  if (picked.length === Number(least)) return "Change the ticks to lose other Goblins.";
  return `Tick ${plural(Number(least), "Goblin")} to lose. You have ticked ${picked.length}.`;
}

function warningFor(plan, picked) {
  const leads = picked.some((tick) => "leader" in tick.dataset);
  return leads && picked.length - 1 < Number(plan.dataset.escort) ? LEADER_AT_RISK : plan.dataset.warning;
}

function refresh() {
  const plans = all("[data-mode]");
  if (!plans.length) return;
  const ofMode = plans.filter((each) => each.dataset.mode === chosen("mode"));
  const plan = ofMode.find((each) => each.dataset.target === chosen("rival"));
  for (const each of plans) each.hidden = each !== plan;
  document.getElementById("find-rival")?.toggleAttribute("hidden", Boolean(plan));

  const picked = offerCards(plan ?? ofMode[0]);
  const hint = plan?.dataset.hint ?? "Pick a rival at the top of the table.";
  write("forecast", `${advice(plan ?? ofMode[0], picked)} ${hint}`.trim());
  const warning = plan ? warningFor(plan, picked) : "";
  write("leader-warning", warning);
  if (!plan) return;
  plan.disabled = picked.length < Number(plan.dataset.least) || picked.length > Number(plan.dataset.most);
  if (warning) plan.dataset.confirm = `${warning} Go on?`;
  else delete plan.dataset.confirm;
}

document.addEventListener("change", ({ target }) => {
  // Where exactly one Goblin must go, ticking another means that one instead.
  if (target.name === "picked" && all("[data-mode]:not([hidden])")[0]?.dataset.most === "1") {
    for (const tick of all("[name=picked]")) if (tick !== target) tick.checked = false;
  }
  refresh();
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "find-rival") return;
  const [first] = all("[name=rival]");
  first.focus({ focusVisible: true });
  first.scrollIntoView({ block: "center" });
});

// Ticks belong to a plan. Ending the turn must not send them.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.triggeringEvent?.submitter?.dataset.mode) detail.formData.delete("picked");
});

// Enter on a tick would press the form's first button, whichever that is.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#wars input")) return;
  event.preventDefault();
  all("[data-mode]:not([hidden])")[0]?.click();
});

document.addEventListener("live:drawn", refresh);
refresh();
