// What every page can ask for with an attribute:
//   data-key="a"         pressing that key clicks it ("1", "Enter", "ArrowRight"; several with spaces between), even in a closed menu
//   data-confirm="…?"    on a form or its button: asks first
//   data-copy="text"     copies the text
//   data-open="id"       opens that <dialog>;  data-close  closes the one it is in
//   data-print           prints;  data-back  goes back;  data-fullscreen  fills the screen
// and what other scripts can call: goblin.say(text, tone) to show a notice, goblin.announce(text) to speak one.
window.goblin = {
  say(text, tone = "error") {
    const notice = document.getElementById("toast");
    notice.className = `notice ${tone}`;
    notice.textContent = text;
    clearTimeout(notice.timer);
    notice.timer = setTimeout(() => { notice.textContent = ""; }, tone === "error" ? 10000 : 4000);
  },
  announce(text) {
    const region = document.getElementById("announcer");
    region.append(Object.assign(document.createElement("p"), { textContent: text }));
    while (region.children.length > 6) region.firstElementChild.remove();
  },
};

// Safari 15 lacks this.
HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
  const button = submitter ?? this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  if (!submitter) button.remove();
};

{
  const copy = async (text) => {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // The clipboard API does not exist on a plain HTTP address in the room.
    const field = Object.assign(document.createElement("textarea"), { value: text });
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) throw new Error("not copied");
  };
  const clicks = {
    copy: (element) => copy(element.dataset.copy).then(
      () => goblin.say("Copied.", "success"),
      () => goblin.say("This browser would not copy it. Select the text and copy it yourself."),
    ),
    open: (element) => document.getElementById(element.dataset.open).showModal(),
    close: (element) => element.closest("dialog").close(),
    print: () => print(),
    back: () => history.back(),
    fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
  document.addEventListener("click", (event) => {
    for (const [name, act] of Object.entries(clicks)) {
      const element = event.target.closest(`:is(a, button)[data-${name}]`);
      if (element) act(element);
    }
  });

  // An open menu closes on a choice, on a click or the focus elsewhere, and on Escape.
  const openMenus = () => document.querySelectorAll(".menu[open]");
  document.addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) if (!menu.contains(target) || target.closest("a, button:not([aria-pressed])")) menu.open = false;
  });
  document.addEventListener("focusin", ({ target }) => {
    for (const menu of openMenus()) if (!menu.contains(target) && !target.contains(menu)) menu.open = false;
  });
  document.addEventListener("keydown", (event) => {
    for (const menu of event.key === "Escape" ? openMenus() : []) {
      menu.open = false;
      menu.querySelector("summary").focus();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }, true);

  // Speech input sets off one-key shortcuts by accident, so they can be switched off (WCAG 2.1.4).
  try {
    const keysOff = localStorage.getItem("keys") === "off";
    document.documentElement.toggleAttribute("data-keys-off", keysOff);
    const box = document.getElementById("one-key-shortcuts");
    if (box) {
      box.checked = !keysOff;
      box.addEventListener("change", () => localStorage.setItem("keys", box.checked ? "on" : "off"));
    }
  } catch { /* storage is switched off */ }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!key || event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    if (key.length === 1 && document.documentElement.hasAttribute("data-keys-off")) return;
    if (target.closest("textarea, select, input:not([type=checkbox], [type=radio])")) return;
    if ((key === "Enter" || key === " ") && target.closest("a, button, summary, input")) return;
    if (key.startsWith("Arrow") && target.matches("[type=radio]")) return;
    const name = key === " " ? "space" : key.toLowerCase();
    const scope = document.querySelector("dialog[open]") ?? document;
    const element = [...scope.querySelectorAll("[data-key]")].find((candidate) =>
      candidate.dataset.key.toLowerCase().split(" ").includes(name) && !candidate.disabled &&
      (candidate.closest(".menu") ?? candidate).getClientRects().length);
    if (!element) return;
    event.preventDefault();
    element.click();
    if (element.matches("textarea, input")) element.focus();
  });

  // htmx shows nothing for a failed request, which would look like a dead button.
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const cause = plain ? xhr.responseText : page.querySelector("[data-cause]")?.textContent;
    goblin.say(cause || "That did not go through. Please try again.");
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => goblin.say("The site cannot be reached. Check your connection and try again."));
  }
}
