// An iPhone's home-screen app would show a download in place of the page, with no way back. So it is fetched here, and
// handed to the share sheet. Plain HTTP has none, and gets a window of its own, which can be closed.
import { create } from "./common.js";
import { paragraph, showNote } from "./messages.js";

function nameOf(reply) {
  const header = reply.headers.get("Content-Disposition");
  const [, encoded] = header.match(/filename\*=UTF-8''([^;]+)/) ?? header.match(/filename="([^"]+)"/);
  return decodeURIComponent(encoded);
}

async function offer(link) {
  showNote(paragraph("Fetching it…"), { control: link });
  const reply = await fetch(link.href, { headers: { "HX-Request": "true" } }).catch(() => null);
  const blob = await reply?.blob().catch(() => null);
  if (!blob) return showNote(paragraph("The table did not answer."), { control: link });
  if (!reply.ok) return showNote(await blob.text(), { control: link });

  // A second tap, because sharing is allowed only straight after one.
  const file = new File([blob], nameOf(reply), { type: blob.type });
  const save = create("a", { className: "button", textContent: `Save ${file.name}`, target: "_blank" });
  save.href = URL.createObjectURL(file);
  save.addEventListener("click", (event) => {
    if (!navigator.canShare?.({ files: [file] })) return;
    event.preventDefault();
    navigator.share({ files: [file] }).catch(() => null); // they may change their mind
  });
  await showNote("", { control: link });
  document.getElementById("refusal").append(save);
  dispatchEvent(new Event("resize")); // so that the note finds its place again
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  offer(link);
});
