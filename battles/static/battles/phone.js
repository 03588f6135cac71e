// What a participant's page does beyond following its streams.

import { actOut } from "./phone_moments.js";
import { makeRoom } from "./phone_room.js";
import { stayAwake } from "./wake_lock.js";

const title = document.title;
let lastPage, lastCall, isFirstLook = true;

function showTickedWay() {
  const ticked = document.querySelector("[name=way-to-act]:checked")?.value;
  for (const part of document.querySelectorAll("[data-way]")) {
    // A fallen hero has one way, and no tabs.
    part.toggleAttribute("data-local-shown", ticked === undefined || part.dataset.way === ticked);
  }
}

// The foes are redrawn for everyone at once, and a player's buttons only when their choices change. So each
// button is put over its foe here, and one whose foe has fallen is taken away.
function layButtonsOverFoes() {
  const foes = document.getElementById("foes");
  const tiles = [...(foes?.children ?? [])];
  const columns = Number(foes?.style.getPropertyValue("--columns"));
  for (const form of document.querySelectorAll(".at-foes")) {
    form.style.cssText = foes?.style.cssText ?? "";
    form.dataset.size = foes?.dataset.size;
    for (const cell of form.querySelectorAll("[data-over]")) {
      const place = tiles.findIndex(({ id }) => id === cell.dataset.over);
      cell.hidden = place < 0;
      cell.firstElementChild.control?.toggleAttribute("disabled", cell.hidden);
      if (cell.hidden) continue;
      cell.className = tiles[place].className;
      cell.style.gridArea = `${Math.floor(place / columns) + 1} / ${(place % columns) + 1}`;
    }
  }
}

function layOut() {
  showTickedWay();
  layButtonsOverFoes();
  makeRoom();
}

function follow() {
  const onceClosed = document.querySelector("[data-once-closed]")?.dataset.onceClosed;
  if (onceClosed && document.getElementById("closed")) location.replace(onceClosed);
  layOut();

  const page = document.querySelector("[data-turned]") ?? document.getElementById("controller");
  const hasTurned = page && page !== lastPage;
  // This page is never loaded again, so a message that came with it would take up room for the whole session.
  if (hasTurned && !isFirstLook) document.querySelector(".messages")?.remove();
  if (hasTurned) scrollTo(0, 0);
  lastPage = page;
  isFirstLook = false;

  const call = document.querySelector("[data-call]");
  document.title = call ? `${call.dataset.call}! ${title}` : title;
  if (call && call !== lastCall) {
    // A page that has only just turned is being read out, and the turn can wait for it.
    if (!hasTurned || page.id === "controller") document.getElementById("controller").scrollIntoView({ block: "end" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
  }
  lastCall = call;

  actOut();
  stayAwake(Boolean(document.querySelector(".handset, .session.under-way")));
}

document.addEventListener("change", layOut);
addEventListener("resize", makeRoom);
document.addEventListener("live:drawn", follow);
follow();
