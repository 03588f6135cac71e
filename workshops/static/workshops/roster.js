// The button of a roster's preview counts the ticks. Its own count includes rows too far down to be shown.
{
  const recount = () => {
    const button = document.querySelector("[data-adds]");
    if (!button) return;
    const ticks = [...button.form.querySelectorAll("[name=row]")];
    const count = ticks.reduce((sum, tick) => sum + tick.checked - tick.defaultChecked, Number(button.dataset.adds));
    button.textContent = count === 1 ? button.dataset.one : button.dataset.many.replace("{count}", count);
    button.disabled = count === 0;
  };
  for (const moment of ["change", "pageshow", "htmx:afterSettle"]) addEventListener(moment, recount);
}
