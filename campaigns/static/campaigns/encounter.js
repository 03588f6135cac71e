// The encounter editor. The server redraws the form whenever its rows change, and this browser keeps what
// is unsaved, so that neither a reload nor a failed request can lose it.
import * as device from "../accounts/device_drafts.js";
import { causeOf, parse, send } from "../crystals/send.js";

const form = document.getElementById("encounter");
const key = form.dataset.draftKey;
const typed = () => [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
let edits = 0;
let sending = false;

function keep() {
  edits += 1;
  device.write(key, typed());
  document.getElementById("discard").hidden = false;
}

async function post(command, fields) {
  if (sending) return;
  sending = true;
  try {
    let response, editsBefore;
    // A redraw would wipe whatever was typed while it was on its way, so it is asked for again.
    do {
      editsBefore = edits;
      response = await send(form, location.href, new URLSearchParams([...(fields ?? typed()), ["command", command]]));
    } while (command && edits !== editsBefore && !fields);
    if (response.status === 204) {
      device.forget(key);
      return location.assign(response.headers.get("Location"));
    }
    const redrawn = parse(await response.clone().text()).getElementById("encounter");
    if (!redrawn) throw await causeOf(response);
    const focus = command ? document.activeElement.id : "problems";
    for (const { id } of form.querySelectorAll("details[open]")) redrawn.querySelector(`#${id}`).open = true;
    form.replaceChildren(...redrawn.childNodes);
    const unchosen = command.startsWith("add") && [...form.querySelectorAll("select")].findLast((select) => !select.value);
    (unchosen || document.getElementById(focus))?.focus();
    keep();
  } catch (failure) {
    goblin.say(`${failure.message} Your changes are kept in this browser${failure.signedOut ? ": reload to sign in again" : ""}.`);
  } finally {
    sending = false;
  }
}

form.addEventListener("input", keep);
form.addEventListener("change", ({ target }) => target.matches("[data-redraw]") && post("show"));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  post(event.submitter?.value ?? "");
});
form.addEventListener("click", ({ target }) => {
  if (target.id !== "discard" || !confirm("Discard the changes that you have not saved?")) return;
  device.forget(key);
  location.assign(location.pathname);
});

const draft = device.read(key);
if (draft.toString()) {
  goblin.say("Your unsaved changes are restored from this browser.", "info");
  post("show", draft);
}
