// As much of an EventSource as live.js uses, made of long polls. See app/web/polling.py.

export function longPoll(url) {
  const stop = new AbortController();
  const source = Object.assign(new EventTarget(), { readyState: EventSource.OPEN, close: () => stop.abort() });

  async function follow() {
    for (let poll = "", expected = 1; ; expected++) {
      const reply = await fetch(`${url}&poll=${poll}`, { signal: stop.signal });
      if (!reply.ok) source.readyState = EventSource.CLOSED;
      const said = await reply.json();
      if (said.number !== expected || stop.signal.aborted) return; // one went astray, so the page must resume
      poll = said.poll;
      source.dispatchEvent(new MessageEvent(said.event, { data: said.markup, lastEventId: said.last_entry ?? "" }));
    }
  }

  follow()
    .catch(() => null)
    .then(() => stop.signal.aborted || source.dispatchEvent(new Event("error")));
  return source;
}
