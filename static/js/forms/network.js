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
