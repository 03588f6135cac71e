// What a participant's page does beyond following its streams.

import { actOut } from "./phone_moments.js";
import { stayAwake } from "./wake_lock.js";

const title = document.title;
let lastPage, lastCall;

function showTickedWay() {
  const ticked = document.querySelector("[name=way-to-act]:checked")?.value;
  for (const part of document.querySelectorAll("[data-way]")) {
    // A fallen hero has one way, and no tabs.
    part.toggleAttribute("data-local-shown", ticked === undefined || part.dataset.way === ticked);
  }
}

function follow() {
  const onceClosed = document.querySelector("[data-once-closed]")?.dataset.onceClosed;
  if (onceClosed && document.getElementById("closed")) location.replace(onceClosed);

  const page = document.querySelector("[data-turned]") ?? document.getElementById("controller");
  if (page && page !== lastPage) scrollTo(0, 0);
  lastPage = page;

  const call = document.querySelector("[data-call]");
  document.title = call ? `${call.dataset.call}! ${title}` : title;
  if (call && call !== lastCall) {
    if (!document.querySelector("[data-turned]")) document.getElementById("controller").scrollIntoView({ block: "end" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
  }
  lastCall = call;

  showTickedWay();
  actOut();
  stayAwake(Boolean(document.querySelector(".handset, .session.under-way")));
}

document.addEventListener("change", showTickedWay);
document.addEventListener("live:drawn", follow);
follow();
