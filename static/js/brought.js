// A file that is chosen on the home page waits in the browser until there is a campaign to send it to.

const SHELF = "brought";

function onTheShelf(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(SHELF);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(SHELF, "readwrite");
      const asked = use(transaction.objectStore(SHELF));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
    };
  }).catch(() => undefined); // a private window may refuse, and the Import page then asks for the file again
}

export const putDown = (file) => onTheShelf((shelf) => shelf.put(file, "file"));

export const pickUp = () =>
  onTheShelf((shelf) => {
    const asked = shelf.get("file");
    shelf.clear();
    return asked;
  });
