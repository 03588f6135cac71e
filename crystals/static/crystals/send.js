// Posts a form's data without leaving the page, so that a failure cannot take the words with it.

export class Failure extends Error {
  constructor(message, signedOut = false, signOutUrl = null) {
    super(message);
    this.signedOut = signedOut;
    this.signOutUrl = signOutUrl;
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

async function request(url, options, seconds) {
  // Safari 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), seconds * 1000);
  let response;
  try {
    response = await fetch(url, { redirect: "manual", cache: "no-store", signal: patience.signal, ...options });
  } catch {
    throw new Failure("The site cannot be reached.");
  }
  if (response.type === "opaqueredirect") throw new Failure("You have been signed out.", true);
  const signOutUrl = response.headers.get("X-Sign-Out-First");
  if (signOutUrl) throw new Failure("Someone else has signed in on this browser.", true, signOutUrl);
  return response;
}

// Resolves with any answer the server gives, and throws a Failure if it gives none.
export async function send(form, url, body, seconds = 20) {
  const { csrfmiddlewaretoken: token, form_owner: owner } = form.elements;
  if (owner) body.set(owner.name, owner.value);
  const post = () => {
    body.set(token.name, token.value);
    return request(url, { method: "POST", body, headers: { "X-Draft": "1" } }, seconds);
  };
  const response = await post();
  if (response.status !== 403) return response;
  // Signing in again, in this tab or another, replaces the token that the page was drawn with.
  const page = await request(location.href, {}, 20);
  const fresh = parse(await page.text()).querySelector(`[name=${token.name}]`);
  if (!fresh) return response;
  token.value = fresh.value;
  return post();
}

export async function causeOf(response) {
  const text = await response.text();
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  return new Failure((plain ? text : parse(text).querySelector("[data-cause]")?.textContent.trim()) || "The site could not store this.");
}
