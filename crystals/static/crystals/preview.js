// While <details data-preview> is open, it shows the form's text as the server will draw it.
import { causeOf, send } from "./send.js";

for (const details of document.querySelectorAll("[data-preview]")) {
  const form = details.closest("form");
  const { text } = form.elements;
  const target = details.querySelector("[data-preview-text]");
  let timer;
  let latest = 0;

  const draw = async () => {
    if (!details.open) return;
    const mine = ++latest;
    try {
      const response = await send(form, form.dataset.previewUrl, new URLSearchParams({ text: text.value }));
      if (!response.ok) throw await causeOf(response);
      const html = await response.text();
      if (mine === latest) target.innerHTML = html;
    } catch (failure) {
      if (mine === latest) target.textContent = `No preview. ${failure.message}`;
    }
  };
  details.addEventListener("toggle", draw);
  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(draw, 400);
  });
}
