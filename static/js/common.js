// What every page's scripts share: the document, the browser's storage and the network.

// Small things that several scripts ask of the page.

// Not checkVisibility(), which iOS 16 lacks.
export const isVisible = (element) =>
  !element.closest("details:not([open]) > :not(summary)") && element.getClientRects().length > 0;

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

// As htmx draws a reply: what is new is made to work, and every script that follows swaps hears of it.
export const draw = (target, text, swap = "innerMorph") => htmx.swap({ text, target, sourceElement: target, swap });

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export function paramsOf(form) {
  return [...form.querySelectorAll(":scope > [type=hidden]")].map(({ name, value }) => `${name}=${value}`).join("&");
}

// What this seat keeps in the browser. Each store is used like a Map of JSON values.

const prefix = `${document.body.dataset.seat} `;

function storeIn(storage) {
  return {
    get: (name) => JSON.parse(storage.getItem(prefix + name)) ?? undefined,
    set: (name, value) => storage.setItem(prefix + name, JSON.stringify(value)),
    delete: (name) => storage.removeItem(prefix + name),
    keys: () => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
  };
}

export const thisDevice = storeIn(localStorage);
export const thisTab = storeIn(sessionStorage);

// Requests that end in a reply whatever the network does.

const TIMEOUT_MS = 15_000;
const NO_ANSWER = 503;

// Not crypto.randomUUID, which plain HTTP lacks.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The request may or may not have arrived.
export const isLost = (reply) => reply.status >= 500;

export async function request(url, options = {}) {
  const headers = { "HX-Request": "true", ...options.headers }; // which asks for a refusal as a fragment
  try {
    const reply = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...options, headers });
    return new Response((reply.status <= 500 && (await reply.text())) || null, reply); // beyond that, a proxy may be speaking
  } catch {
    return new Response(null, { status: NO_ANSWER });
  }
}

export const wasRepeat = (reply) => reply.headers.has("Idempotent-Replayed");
export const receiptOf = (reply) => JSON.parse(reply.headers.get("Tableside-Receipt")) ?? { text: "", params: {} };

export function post(url, options, key) {
  const headers = { ...options.headers, "Idempotency-Key": key, "Tableside-Wants-Receipt": "true" };
  return request(url, { ...options, method: "POST", headers });
}
