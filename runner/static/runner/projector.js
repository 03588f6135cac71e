// Nobody can scroll a projector, so each data-fit box has its text made smaller until all of it shows.

function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const content = box.firstElementChild;
    for (let percent = 100; percent > 20; percent -= 5) {
      content.style.fontSize = `${percent}%`;
      if (content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth) break;
    }
  }
}

document.addEventListener("live:drawn", fit);
addEventListener("resize", fit);
fit();
