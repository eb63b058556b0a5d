// The server knows only UTC. Times are written here, in the reader's own zone and manner.

const format = (options) => new Intl.DateTimeFormat(undefined, options);
const clock = { hour: "numeric", minute: "2-digit" };
const today = format(clock);
const thisYear = format({ day: "numeric", month: "short", ...clock });
const longAgo = format({ day: "numeric", month: "short", year: "numeric", ...clock });
const day = format({ dateStyle: "full" });

function fitting(date) {
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return today;
  return date.getFullYear() === now.getFullYear() ? thisYear : longAgo;
}

export function showTimes() {
  for (const time of document.querySelectorAll("time:empty")) {
    const date = new Date(time.dateTime);
    time.textContent = ("day" in time.dataset ? day : fitting(date)).format(date);
  }
}

for (const link of document.querySelectorAll("a[data-zoned]")) {
  const url = new URL(link.href);
  url.searchParams.set("zone", day.resolvedOptions().timeZone);
  link.href = url;
}
document.addEventListener("htmx:after:swap", showTimes);
showTimes();
