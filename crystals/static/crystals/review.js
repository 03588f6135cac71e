// Saved comments, and ticking a whole page of work.

document.addEventListener("click", ({ target }) => {
  const comment = target.closest("[data-add-to]");
  if (!comment) return;
  const box = document.getElementById(comment.dataset.addTo);
  if (!box.value.includes(comment.value)) box.value = [box.value.trim(), comment.value].filter(Boolean).join("\n\n");
  // The draft is saved on this event, which a script's change does not send by itself.
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tickAll) return;
  for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
});
