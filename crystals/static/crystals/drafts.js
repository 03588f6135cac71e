// Keeps the words in every <form data-draft="key">.
//
// Each keystroke goes to this browser's storage. With data-draft-url it goes on to the server after a
// pause, and the browser's copy is dropped once the server has it, so a stored copy is always the newer.
import * as device from "../accounts/device_drafts.js";
import { Failure, causeOf, parse, send } from "./send.js";

const PAUSE = 800;
const RETRY = 5000;

class Draft {
  constructor(form) {
    this.form = form;
    this.key = form.dataset.draft;
    this.state = form.querySelector("[data-draft-state]");
    this.problems = form.querySelector("[data-problems]");
    this.edits = 0;
    this.savedEdits = 0;
    this.restore();
    this.watchFile();
    form.addEventListener("input", () => this.changed());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(event.submitter);
    });
    form.addEventListener("keydown", (event) => {
      if (!event.target.matches("textarea") || event.isComposing) return;
      if (event.key === "Escape") event.target.blur();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.querySelector("button.primary")?.click();
    });
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (this.edits > this.savedEdits && !this.stored) event.preventDefault();
    });
    // The Back button can bring a page back as it was when its form was sent.
    addEventListener("pageshow", (event) => {
      if (event.persisted && this.sending) location.reload();
    });
  }

  get fields() {
    return [...this.form.elements].filter((field) =>
      field.matches("textarea, input:not([type=file])") && field.name !== "csrfmiddlewaretoken");
  }

  get typed() {
    return this.fields.filter((field) => field.checked || !field.matches("[type=radio], [type=checkbox]"))
      .map((field) => [field.name, field.value]);
  }

  say(text, failed = false) {
    if (this.state.textContent !== text) this.state.textContent = text;
    this.state.classList.toggle("failed", failed);
  }

  store(typed) {
    if (!typed) device.forget(this.key);
    this.stored = Boolean(typed) && device.write(this.key, typed, this.form.dataset.draftUrl);
  }

  restore() {
    const typed = device.read(this.key);
    const drawn = new URLSearchParams(this.typed);
    const isOthers = typed.has("form_owner") && typed.get("form_owner") !== drawn.get("form_owner");
    if (!typed.toString() || isOthers) return;
    for (const field of this.fields) {
      if (field.matches("[type=radio], [type=checkbox]")) field.checked = typed.getAll(field.name).includes(field.value);
      else if (typed.has(field.name)) field.value = typed.get(field.name);
    }
    this.warnOfNewer(typed, drawn);
    this.changed();
    this.say("Your draft is restored from this device.");
  }

  // This device's copy has taken the place of what the page came with, which may be the later writing.
  warnOfNewer(typed, drawn) {
    const differs = ["title", "url", "text"].some((name) => !(typed.get(name) ?? "").startsWith(drawn.get(name) ?? ""));
    const replaced = document.querySelector("[data-replaced-draft]");
    if (replaced) replaced.hidden = !differs || typed.get("revision") === drawn.get("revision");
    const older = document.querySelector("[data-older-draft]");
    if (older) older.hidden = typed.get("version") === this.form.dataset.version;
  }

  // A draft holds only the name of its file, so that a page that has lost the file can say so.
  watchFile() {
    const file = this.form.querySelector("[type=file]");
    const notice = this.form.querySelector("[data-lost-file]");
    if (!file || !notice) return;
    const name = this.form.elements.chosen_file;
    if (name.value && !file.value) {
      notice.textContent = `“${name.value}” was not kept with your draft. Choose it again if you want to send it.`;
      notice.hidden = false;
    }
    file.addEventListener("input", () => {
      name.value = file.files[0]?.name ?? "";
      notice.hidden = true;
    });
  }

  changed() {
    this.edits += 1;
    this.store(this.typed);
    if (!this.form.dataset.draftUrl) {
      this.say(this.stored ? "Draft saved on this device." : "This browser cannot keep a draft. Keep the page open.", !this.stored);
      return;
    }
    if (!this.state.matches(".failed")) this.say("Saving…");
    this.saveIn(PAUSE);
  }

  saveIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), delay);
  }

  save() {
    if (!this.form.dataset.draftUrl || this.saving || this.sending || this.edits === this.savedEdits) return;
    this.saving = this.upload().finally(() => { this.saving = null; });
  }

  async upload() {
    const edits = this.edits;
    try {
      const response = await send(this.form, this.form.dataset.draftUrl, new URLSearchParams(this.typed));
      if (!response.ok) throw await causeOf(response);
      this.form.elements.revision.value = (await response.json()).revision;
    } catch (failure) {
      this.say(this.explain(failure), true);
      if (failure.signedOut) this.state.append(" ", this.signInLink(failure));
      this.saveIn(RETRY);
      return;
    }
    this.savedEdits = edits;
    if (this.edits === edits) {
      this.store(null);
      this.say("Draft saved.");
    } else {
      this.store(this.typed);
      this.saveIn(PAUSE);
    }
  }

  explain(failure) {
    const cause = failure instanceof Failure ? failure.message : "The site cannot be reached.";
    if (this.stored) return `${cause} Your words are safe on this device.`;
    return `${cause} ${this.edits === this.savedEdits ? "Your words are still here." : "Keep this page open: your words are only here."}`;
  }

  // This page's own address leads through signing in and back again, once anyone else has signed out.
  signInLink({ signOutUrl }) {
    const here = location.pathname + location.search;
    const onlyHere = (this.edits > this.savedEdits && !this.stored) || this.form.querySelector("[type=file]")?.value;
    return Object.assign(document.createElement("a"), {
      href: signOutUrl ? `${signOutUrl}?${new URLSearchParams({ next: here })}` : here,
      target: onlyHere ? "_blank" : "", textContent: "Sign in again",
    });
  }

  // Words typed during a slow upload would miss it, and then leave with the page.
  setSending(sending) {
    this.sending = sending;
    if (sending) this.form.setAttribute("aria-busy", "true");
    else this.form.removeAttribute("aria-busy");
    for (const field of this.form.querySelectorAll("textarea, input[type=text]")) field.readOnly = sending;
  }

  async submit(button) {
    if (this.sending) return;
    this.setSending(true);
    try {
      // A draft that arrived after the work would come back to life.
      await this.saving;
      const body = new FormData(this.form);
      if (button?.name) body.set(button.name, button.value);
      const file = this.form.querySelector("[type=file]");
      if (file?.files[0]?.size > Number(file?.dataset.limit)) throw new Failure(file.dataset.tooLarge);
      const response = await send(this.form, this.form.action, body, file?.value ? 600 : 30);
      if (response.status === 204) return this.leave(new URL(response.headers.get("Location"), location));
      const redrawn = parse(await response.clone().text()).querySelector("form[data-draft]");
      if (response.ok || !redrawn) throw await causeOf(response);
      this.showErrors(redrawn);
    } catch (failure) {
      const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: `Not sent. ${this.explain(failure)}` });
      if (failure.signedOut) notice.append(" ", this.signInLink(failure));
      this.problems.replaceChildren(notice);
      this.problems.focus();
    }
    this.setSending(false);
    this.save();
  }

  leave(next) {
    this.store(null);
    this.savedEdits = this.edits;
    const samePage = next.pathname === location.pathname && next.search === location.search;
    if (!samePage) return location.assign(next);
    // Some browsers refill a form on reloading.
    this.form.reset();
    history.replaceState(null, "", next);
    location.reload();
  }

  // Only the messages are taken from the server's page. The fields, and a chosen file, stay as they are.
  showErrors(redrawn) {
    this.problems.replaceChildren(...redrawn.querySelector("[data-problems]").childNodes);
    for (const old of this.form.querySelectorAll(".field .errorlist")) old.remove();
    for (const field of this.form.querySelectorAll(".field [name], [name=version], [name=seen], [name=opened_as]")) {
      const twin = redrawn.querySelector(`[name="${field.name}"]`);
      if (!twin) continue;
      if (field.type === "hidden") field.value = twin.value;
      for (const name of ["aria-invalid", "aria-describedby"]) {
        if (twin.hasAttribute(name)) field.setAttribute(name, twin.getAttribute(name));
        else field.removeAttribute(name);
      }
      const errors = twin.closest(".field")?.querySelector(".errorlist");
      if (errors) field.closest(".field").append(errors);
    }
    if (this.stored) this.store(this.typed);
    (this.form.querySelector("[aria-invalid=true]") ?? this.problems).focus();
  }
}

for (const form of document.querySelectorAll("form[data-draft]")) new Draft(form);

// A second tap on a chosen answer takes it back, as people expect of a paper form.
for (const scale of document.querySelectorAll("div.scale")) {
  let chosen = scale.querySelector(":checked");
  scale.addEventListener("click", ({ target }) => {
    if (!target.matches("[type=radio]")) return;
    if (target === chosen && target.value) scale.querySelector("[value='']").click();
    else chosen = target;
  });
}
