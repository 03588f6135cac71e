// Attendance ticks that are not saved yet outlast a reload, and adding a walk-in.
{
  const roll = () => document.querySelector("[data-ticks-of]");
  const key = () => `goblin:ticks:${roll().dataset.ticksOf}`;
  const unsaved = () => JSON.parse(sessionStorage.getItem(key())) ?? {};
  const restore = () => {
    if (!roll()) return;
    const ticks = unsaved();
    for (const box of roll().querySelectorAll("[name=present]")) box.checked = ticks[box.value] ?? box.checked;
  };
  document.addEventListener("change", ({ target }) => {
    if (target.name === "present") sessionStorage.setItem(key(), JSON.stringify({ ...unsaved(), [target.value]: target.checked }));
  });
  document.addEventListener("htmx:afterSwap", restore);
  document.addEventListener("live:drawn", restore);
  restore();
}
