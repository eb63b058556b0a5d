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
