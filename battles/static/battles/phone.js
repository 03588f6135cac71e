// What a participant's page does beyond following its streams.

let lastPage;

function follow() {
  const onceClosed = document.querySelector("[data-once-closed]")?.dataset.onceClosed;
  if (onceClosed && document.getElementById("closed")) location.replace(onceClosed);

  const page = document.querySelector("[data-turned]");
  if (page && page !== lastPage) scrollTo(0, 0);
  lastPage = page;
}
document.addEventListener("live:drawn", follow);
follow();
