// Attendance ticks that are not saved yet outlast a reload, and adding a walk-in.
{
  const roll = () => document.querySelector("[data-ticks-of]");
  const key = () => `goblin:ticks:${roll().dataset.ticksOf}`;
  const unsaved = () => JSON.parse(sessionStorage.getItem(key())) ?? {};
  const restore = () => {
    if (!roll()) return;
    const ticks = unsaved();
    // A box that a script has set stops following redraws, so the others are left alone.
    for (const box of roll().querySelectorAll("[name=present]")) if (box.value in ticks) box.checked = ticks[box.value];
  };
  document.addEventListener("change", ({ target }) => {
    if (target.name === "present") sessionStorage.setItem(key(), JSON.stringify({ ...unsaved(), [target.value]: target.checked }));
  });
  document.addEventListener("htmx:afterSwap", restore);
  document.addEventListener("live:drawn", restore);
  restore();
}
