// Keeps a page in step with its game. Load it as <script type="module">.
//
//   data-live="url"          a stream to follow, for as long as the element is on the page.
//   data-gone="url"          beside data-live: where to go once the game is gone. Otherwise the page reloads.
//   id + data-version        on each part that the server redraws. A part is morphed onto the element
//                            of its id (see morph.js), and never if it is older than what is there.
//   data-private="url"       on a part that only this screen may see, with data-private-key and
//                            data-private-version. It is fetched again when the nearest stream around it gives
//                            that key (or "*") another version.
//   hx-swap="morph"          on a form, or around it: the answer (200, 409 or 422) is such parts too.
//   data-announce="text"     on an element with an id: spoken whenever the text or the id is new.
//   data-autofocus           takes the focus when a redraw has removed the element that had it.
//   data-reveal              is scrolled into view when it first appears.
//   data-go="url"            in a part: the page goes there.
//
// After each redraw the document gets a "live:drawn" event. While offline, <html> has data-offline.
// A button that a redraw puts in another's place takes no tap for a moment (see taps.js).

import { morph } from "./morph.js";
import { controlsOnScreen, holdNewControls } from "./taps.js";

const SILENCE_LIMIT = 40000; // The server sends a pulse every 15 seconds.
const REST_BETWEEN_BOARDS = 120;
const EDITION = import.meta.url.match(/\/v-(\w+)\//)[1]; // Of the static files, which an upgrade changes.
const streams = new Map(); // By address.

// Safari 15 has no AbortSignal.timeout.
function within(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

function leave() {
  disconnectAll();
  const elsewhere = document.querySelector("[data-gone]")?.dataset.gone;
  if (elsewhere) location.replace(elsewhere);
  else location.reload();
}

function isOlder(version, than) {
  const [ours, theirs] = [version, than].map((text) => text.split(".").map(Number));
  const at = ours.findIndex((number, index) => number !== theirs[index]);
  return at >= 0 && ours[at] < theirs[at];
}

const announcements = () =>
  [...document.querySelectorAll("[data-announce]")].map(({ id, dataset }) => [`${id} ${dataset.announce}`, dataset.announce]);

function draw(html, version) {
  const focused = document.activeElement;
  const controls = controlsOnScreen();
  const spoken = new Map(announcements());
  const revealed = document.querySelector("[data-reveal]");
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const next of [...parts.children]) {
    const present = document.getElementById(next.id);
    if (version) next.dataset.version ??= version;
    if (!present || isOlder(next.dataset.version ?? "", present.dataset.version ?? "")) continue;
    morph(present, next);
    htmx.process(present);
  }
  if (focused !== document.body && focused !== document.activeElement) {
    (focused.isConnected ? focused : document.querySelector("[data-autofocus]"))?.focus({ preventScroll: true });
  }
  if (!revealed) document.querySelector("[data-reveal]")?.scrollIntoView({ block: "center" });
  for (const [key, text] of announcements()) if (text && !spoken.has(key)) goblin.announce(text);
  document.dispatchEvent(new Event("live:drawn"));
  holdNewControls(controls);
  const destination = document.querySelector("[data-go]")?.dataset.go;
  if (destination) {
    disconnectAll();
    location.assign(destination);
  } else followStreams();
}

// Signed out, removed, or the link was replaced: the reloaded page says which.
const isRefusal = (response) => response.type === "opaqueredirect" || [403, 404].includes(response.status);

function showOffline() {
  const offline = [...streams.values()].some((stream) => stream.offline);
  document.documentElement.toggleAttribute("data-offline", offline);
  document.getElementById("connection").textContent = offline ? "Offline. This screen will catch up by itself." : "";
}

class Stream {
  constructor(url) {
    Object.assign(this, { url, failures: 0, offline: false, fetching: false, privateVersions: null });
    this.address = new URL(url, location.href);
    this.address.searchParams.set("edition", EDITION);
  }

  connect() {
    this.disconnect();
    // A browser allows a site six connections, so a hidden tab gives its own back.
    if (document.hidden) return;
    this.source = new EventSource(this.address);
    this.silenceTimer = setTimeout(() => this.lost(), 10000);
    this.source.addEventListener("message", (event) => {
      this.heard();
      this.latestBoard = event;
      if (!this.resting) this.showLatest();
    });
    this.source.addEventListener("pulse", () => this.heard());
    this.source.addEventListener("gone", leave);
    this.source.addEventListener("outdated", () => {
      disconnectAll();
      location.reload();
    });
    this.source.addEventListener("error", () => {
      // The stream does not tell us the status of a refusal.
      if (this.source.readyState === EventSource.CLOSED) this.askWhy();
      this.lost();
    });
  }

  // A phone that stalled gets the boards that it missed in a rush. Each is whole, so only the last is needed.
  showLatest() {
    const event = this.latestBoard;
    this.latestBoard = this.resting = null;
    if (!event) return;
    this.resting = setTimeout(() => this.showLatest(), REST_BETWEEN_BOARDS);
    const update = JSON.parse(event.data);
    this.privateVersions = update.marks;
    draw(update.html, event.lastEventId);
    this.fetchPrivateParts();
  }

  disconnect() {
    this.latestBoard = null;
    this.source?.close();
    clearTimeout(this.retryTimer);
    clearTimeout(this.silenceTimer);
  }

  setOffline(offline) {
    clearTimeout(this.noticeTimer);
    Object.assign(this, { offline, noticeTimer: null });
    showOffline();
  }

  heard() {
    this.failures = 0;
    this.setOffline(false);
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => this.lost(), SILENCE_LIMIT);
  }

  lost() {
    this.disconnect();
    this.noticeTimer ??= setTimeout(() => this.setOffline(true), 700);
    // Spread out, so that a room full of phones does not come back in one instant.
    const wait = Math.min(3000, 300 * 2 ** this.failures++) * (0.7 + Math.random() * 0.6);
    this.retryTimer = setTimeout(() => this.connect(), wait);
  }

  async askWhy() {
    try {
      const response = await fetch(this.address, { redirect: "manual", signal: within(5000) });
      response.body?.cancel();
      if (isRefusal(response)) leave();
    } catch { /* still offline */ }
  }

  async fetchPrivateParts() {
    if (this.fetching) return;
    this.fetching = true;
    const answered = this.privateVersions;
    let failed = false;
    for (const part of document.querySelectorAll("[data-private]")) {
      const { dataset } = part;
      if (part.closest("[data-live]")?.dataset.live !== this.url) continue;
      const latest = answered[dataset.privateKey] ?? answered["*"] ?? "";
      if (latest === (dataset.privateVersion ?? "")) continue;
      try {
        const response = await fetch(dataset.private, { redirect: "manual", signal: within(10000) });
        if (isRefusal(response)) return leave();
        const html = await response.text();
        // The page may have turned to another game meanwhile, whose parts have the same ids.
        if (!response.ok) failed = true;
        else if (part.isConnected) draw(html);
      } catch {
        failed = true;
      }
    }
    this.fetching = false;
    if (failed) setTimeout(() => this.fetchPrivateParts(), 1000);
    else if (this.privateVersions !== answered) this.fetchPrivateParts();
  }
}

const connectAll = () => streams.forEach((stream) => stream.connect());
const disconnectAll = () => streams.forEach((stream) => stream.disconnect());

function followStreams() {
  const wanted = [...document.querySelectorAll("[data-live]")].map(({ dataset }) => dataset.live);
  for (const [url, stream] of streams) {
    if (wanted.includes(url)) continue;
    streams.delete(url);
    stream.disconnect();
    stream.setOffline(false);
  }
  for (const url of wanted) if (!streams.has(url)) streams.set(url, new Stream(url)).get(url).connect();
}

// Noted as the request leaves, and aimed at the body, because an update may remove the form before
// its answer comes.
const morphing = new WeakSet();
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.closest("[hx-swap]")?.getAttribute("hx-swap") !== "morph") return;
  morphing.add(detail.xhr);
  detail.target = document.body;
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !morphing.has(detail.xhr)) return;
  detail.shouldSwap = false;
  draw(detail.serverResponse);
});

document.addEventListener("visibilitychange", connectAll);
addEventListener("online", connectAll);
addEventListener("offline", () => streams.forEach((stream) => stream.lost()));
addEventListener("pagehide", disconnectAll);
addEventListener("pageshow", ({ persisted }) => persisted && connectAll());
followStreams();
