// Keeps a player's controls on one screenful. When there is too much to show, the things that matter least to
// the move give way first. phone_room.css says what each of these means.

const GIVING_WAY = [
  "long-sum", "scores", "roomy-controls", "reminders", "idle-foes", "long-story", "last-blow", "twist-words", "news",
];

export function makeRoom() {
  const controller = document.getElementById("controller");
  if (!controller) return;
  const fitsWithout = (parts) => {
    controller.dataset.localWithout = parts.join(" ");
    return controller.offsetHeight <= Math.ceil(parseFloat(getComputedStyle(controller).minHeight));
  };
  if (fitsWithout([]) || !controller.querySelector(".aims, [data-call]")) return;

  const last = GIVING_WAY.findIndex((_, index) => fitsWithout(GIVING_WAY.slice(0, index + 1)));
  // A page that has to scroll whatever is done, as it does when zoomed in, keeps everything.
  let gone = GIVING_WAY.slice(0, last + 1);
  // The last to go may have left room for some of the others to come back.
  for (const part of gone.slice(0, -1).reverse()) {
    const others = gone.filter((each) => each !== part);
    if (fitsWithout(others)) gone = others;
  }
  fitsWithout(gone);
}
