// The discussion stage's forms. The page is redrawn as answers arrive, which keeps whatever is typed in them.

// The next redraw takes the notice away, so a refusal is also shown as a toast.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const problem = document.querySelector("#problem")?.textContent;
  if (problem) goblin.say(problem);
  const form = detail.elt.closest("form[data-clears]");
  if (detail.xhr.status !== 200 || !form) return;
  // Someone who is already typing the next point keeps it.
  const { name, value } = form.querySelector("[name$=text]");
  if (value === detail.requestConfig.parameters[name]) form.reset();
  const sheet = form.closest("details");
  if (!sheet) return;
  sheet.open = false;
  document.getElementById("onward").focus();
});

// The arrow keys belong to a text field while it has the focus. An empty one has no use for them.
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "point") return;
  if (event.key === "Escape" || (event.key === "ArrowRight" && !event.target.value)) event.target.blur();
  if (event.key === "ArrowRight" && !event.target.value) document.getElementById("onward").click();
});
