"""Finds words that the page has broken across two lines, or cut short."""

# Longer than any word of the starter content. Past this, a narrow column may have no choice.
LONGEST = 12
BROKEN_WORDS = """longest => {
  const broken = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest(".visually-hidden, code")) continue;
    if (holder.matches(".whole-words") && holder.clientWidth > 1 && holder.scrollWidth > holder.clientWidth) {
      broken.push(`${text.data} is cut short`);
    }
    for (const { 0: word, index } of text.data.matchAll(/(?<!\\S)\\p{L}+(?=[.,:]?(\\s|$))/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (word.length <= longest && lines.size > 1) broken.push(`${word} in ${holder.outerHTML}`);
    }
  }
  return broken;
}"""


def broken_words(page):
    return page.evaluate(BROKEN_WORDS, LONGEST)
