// Keeps the sentence on a skill's admin page in step with its fields.
document.addEventListener("DOMContentLoaded", () => {
  const output = document.querySelector("output[data-preview]");
  const form = output?.closest("form");
  if (!form?.elements.effect) return;
  let latest, timer;

  const refresh = async () => {
    const fields = new URLSearchParams(new FormData(form));
    if (!fields.get("slot") || !fields.get("effect")) return;
    fields.delete("csrfmiddlewaretoken");
    const request = (latest = fetch(`${output.dataset.preview}?${fields}`).then((response) => response.json()));
    const answer = await request.catch(() => ({ fault: "The site did not answer. Saving will check the skill." }));
    if (request !== latest) return;
    output.textContent = answer.sentence ?? answer.fault;
    output.classList.toggle("fault", !answer.sentence);
  };

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 200);
  });
  refresh();
});
