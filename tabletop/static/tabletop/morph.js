// Changes an element into another in place, so that focus, typing, ticks, open panels and CSS
// transitions all survive. Children are matched by id, then by order.
// To start a part afresh (an emptied form, dice that tumble again), give it a new id.
// data-keep leaves an element as it is. What a script adds as data-local-… is kept too.

const identity = (node) => {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const tick = node.type === "checkbox" || node.type === "radio" ? node.getAttribute("value") : "";
  return [node.nodeName, node.getAttribute("id"), node.getAttribute("name"), tick].join(" ");
};

const theReaders = (name) => name === "open" || name.startsWith("data-local-");

export function morph(present, next) {
  if (present.nodeType !== Node.ELEMENT_NODE) {
    if (present.nodeValue !== next.nodeValue) present.nodeValue = next.nodeValue;
    return;
  }
  if (present.hasAttribute("data-keep")) return;
  // A field that someone has changed ignores its value and checked attributes, which keeps their choice.
  for (const name of present.getAttributeNames()) {
    if (!next.hasAttribute(name) && !theReaders(name)) present.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (present.getAttribute(name) !== value && !theReaders(name)) present.setAttribute(name, value);
  }

  const unmatched = new Map();
  for (const child of present.childNodes) {
    const key = identity(child);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key).push(child);
  }
  const pairs = [...next.childNodes].map((child) => [unmatched.get(identity(child))?.shift(), child]);
  for (const left of unmatched.values()) left.forEach((child) => child.remove());

  // Only elements decide whether something moves: moving one would close its dialog or drop its focus.
  let cursor = present.firstChild;
  for (const [match, child] of pairs) {
    if (match?.nodeType === Node.ELEMENT_NODE) {
      while (cursor && cursor.nodeType !== Node.ELEMENT_NODE) {
        const text = cursor;
        cursor = cursor.nextSibling;
        text.remove();
      }
    }
    if (match && match === cursor) cursor = cursor.nextSibling;
    else present.insertBefore(match ?? child, cursor);
    if (match) morph(match, child);
  }
}
