// What the console and the phones do beyond following the stream.

const sheet = document.getElementById("sheet");
const sheetFault = document.getElementById("sheet-fault");
let lastDie, lastActing;

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // A button that the mouse pressed gives the focus back, or Enter would press it again.
  if (event.detail && button && !button.closest("dialog")) button.blur();
}, true);

// Ticking one target too many lets go of another.
document.addEventListener("change", ({ target }) => {
  const wanted = Number(target.form?.dataset.ticks);
  if (!wanted) return;
  const others = [...target.form.querySelectorAll(":checked")].filter((box) => box !== target);
  if (target.checked && others.length >= wanted) others[0].checked = false;
});

// A key that picks a way to act leaves the focus on its radio button, where Enter would do nothing.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || event.target.name !== "way") return;
  event.preventDefault();
  const buttons = event.target.labels[0].nextElementSibling.querySelectorAll("button");
  if (buttons.length === 1) buttons[0].click();
  else goblin.say("Choose a target first, by its number.", "warning");
});

// The die's field takes only digits, so the console's keys go on working from inside it.
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "face" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^([a-z]|Escape)$/i.test(event.key)) return;
  event.preventDefault();
  if (!event.repeat) document.querySelector(`[data-key="${event.key}" i]`)?.click();
});

document.body.addEventListener("battle:refused", ({ detail: { reason } }) => {
  if (sheet?.open) Object.assign(sheetFault, { hidden: false, textContent: reason });
  else goblin.say(reason, "warning");
  document.getElementById("face")?.select();
});

sheet?.addEventListener("htmx:afterSwap", () => {
  sheetFault.hidden = true;
  if (!sheet.open) sheet.showModal();
  const health = sheet.querySelector("[name=health]");
  health?.focus();
  health?.select();
});
sheet?.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  // A GET only turns the sheet to its next page.
  if (xhr.status !== 200 || requestConfig.verb === "get") return;
  sheet.close();
  (document.getElementById("face") ?? document.querySelector("[data-autofocus]"))?.focus();
});

function follow() {
  const die = document.getElementById("face");
  if (die && die !== lastDie && !document.querySelector("dialog[open]")) die.focus();
  lastDie = die;

  const order = document.getElementById("order");
  const acting = order?.querySelector("[aria-current]");
  if (acting && acting !== lastActing && order.scrollHeight > order.clientHeight) {
    order.scrollTop += acting.getBoundingClientRect().top - order.getBoundingClientRect().top - order.clientHeight / 2;
  }
  lastActing = acting;
}
document.addEventListener("live:drawn", follow);
follow();
