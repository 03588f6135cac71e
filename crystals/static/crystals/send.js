// Posts a form's data without leaving the page, so that a failure cannot take the words with it.

export class Failure extends Error {
  constructor(message, signedOut = false) {
    super(message);
    this.signedOut = signedOut;
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

async function request(url, options) {
  let response;
  try {
    response = await fetch(url, { redirect: "manual", cache: "no-store", ...options });
  } catch {
    throw new Failure("The site cannot be reached.");
  }
  if (response.type === "opaqueredirect") throw new Failure("You have been signed out.", true);
  return response;
}

// Resolves with any answer the server gives, and throws a Failure if it gives none.
export async function send(form, url, body, seconds = 20) {
  const token = form.elements.csrfmiddlewaretoken;
  const post = () => {
    body.set(token.name, token.value);
    return request(url, { method: "POST", body, headers: { "X-Draft": "1" }, signal: AbortSignal.timeout(seconds * 1000) });
  };
  const response = await post();
  if (response.status !== 403) return response;
  // Signing in again, in this tab or another, replaces the token that the page was drawn with.
  const page = await request(location.href, { signal: AbortSignal.timeout(20000) });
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
