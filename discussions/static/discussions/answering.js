// Keeps an answer until the site has it: through a reload, and through a lost connection.
// It is kept by this tab alone, and forgotten once it is in, so an anonymous one leaves no trace on the phone.

const RESEND = 2000;
const restored = new WeakSet();
const answerForm = () => document.querySelector("form[data-answer]");

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch { /* storage is switched off */ }
}

function count(form) {
  const note = form.querySelector("[data-limit]");
  if (!note) return;
  const left = note.dataset.limit - [...form.elements.text.value.trim()].length;
  if (left < note.dataset.limit) note.textContent = left < 0 ? `${-left} too many` : `${left} left of ${note.dataset.limit}`;
  note.classList.toggle("over-the-limit", left < 0);
}

function settle() {
  const sent = document.querySelector("[data-sent]")?.dataset.sent;
  if (sent) withStorage((storage) => storage.removeItem(sent));
  const form = answerForm();
  if (!form) return;
  if (!restored.has(form)) {
    restored.add(form);
    const draft = withStorage((storage) => storage.getItem(form.dataset.answer));
    if (draft) (form.elements.text ?? form.elements.choice).value = draft;
  }
  count(form);
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-answer]");
  if (!form) return;
  if (form.dataset.answer) withStorage((storage) => storage.setItem(form.dataset.answer, target.value));
  count(form);
});

// Sending the same answer twice counts once, so it is safe to try until it gets through.
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    const form = answerForm();
    if (event.target !== form) return;
    event.stopPropagation();
    form.querySelector("[data-problem]").textContent = "Not sent yet. It will go by itself when you are back online.";
    setTimeout(() => form.isConnected && form.requestSubmit(), RESEND);
  }, true);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-more-answers]")) document.querySelector(".own-wall").parentElement.scrollIntoView();
});

document.addEventListener("live:drawn", settle);
settle();
