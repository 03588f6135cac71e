// Before <form data-sign-out> is sent, this person's drafts leave the browser. Those that the site can keep
// go there first, and the person is asked about the rest. Other people's stay for them.
import { forget, keysOf, read } from "./device_drafts.js";

const form = document.querySelector("form[data-sign-out]");
const question = document.getElementById("unsent-drafts");
const mine = () => keysOf(form.elements.form_owner?.value);
let leaving = false;

async function upload(key) {
  const body = read(key);
  if (!body.get("draft_url")) return;
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 10000);
  try {
    const response = await fetch(body.get("draft_url"), { method: "POST", body, redirect: "manual", signal: patience.signal });
    if (response.ok) forget(key);
  } catch { /* it stays, and is asked about */ }
}

function ask(keys) {
  question.querySelector("[data-drafts]").replaceChildren(...keys.map(read).map((draft) => {
    const item = document.createElement("li");
    const title = draft.get("draft_title")?.replace(/ · GOBLIN$/, "");
    item.append(title ? Object.assign(document.createElement("a"), { href: draft.get("draft_page"), textContent: title }) : "Changes that are not saved");
    return item;
  }));
  question.hidden = false;
  question.focus();
}

form?.addEventListener("submit", async (event) => {
  if (!mine().length) return;
  event.preventDefault();
  if (leaving) return;
  leaving = true;
  await Promise.all(mine().map(upload));
  leaving = false;
  if (mine().length) ask(mine());
  else form.submit();
});

question.querySelector("button").addEventListener("click", () => {
  mine().forEach(forget);
  form.submit();
});
