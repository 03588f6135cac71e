// The drafts that this browser keeps. Each is a list of [name, value] pairs, as its form would send them.
//
// `form_owner` says whose a draft is. `draft_page` and `draft_title` say where it was being written, and
// `draft_url` where the site can keep it. Storage can be full or switched off, so nothing here throws.
const PREFIX = "goblin:draft:";

export function read(key) {
  try {
    return new URLSearchParams(JSON.parse(localStorage.getItem(PREFIX + key)) ?? []);
  } catch {
    return new URLSearchParams();
  }
}

// Says whether it is now stored.
export function write(key, typed, url = "") {
  const about = [["draft_page", location.pathname + location.search], ["draft_title", document.title], ["draft_url", url]];
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify([...typed, ...about]));
    return true;
  } catch {
    return false;
  }
}

export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch { /* then none is stored */ }
}

export function keysOf(owner) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return keys.filter((key) => read(key).get("form_owner") === owner);
  } catch {
    return [];
  }
}
