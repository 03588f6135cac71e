// Keeps the screen on during a session. Browsers offer this only over HTTPS, or on localhost.

let wanted = false;
let held = null; // The promise of a lock, from the asking until its release.

function settle() {
  if (wanted && !held && !document.hidden) {
    held = navigator.wakeLock?.request("screen");
    held?.then((lock) => lock.addEventListener("release", () => { held = null; }), () => { held = null; });
  } else if (!wanted) held?.then((lock) => lock.release(), () => {});
}

export function stayAwake(isWanted) {
  wanted = isWanted;
  settle();
}

// A hidden page loses its lock, and Safari may grant one only just after a tap.
document.addEventListener("visibilitychange", settle);
document.addEventListener("click", settle);
