// A picture laid over the whole map. A new one is put in place only when it is ready, so the map is never blank.
import { WHOLE_MAP, boundsOf, leaflet } from "./view.js";

const RETRY_MS = 3000;

let loads = 0;

export class Picture {
  #options;
  #wanted = null;
  #overlay = null;

  constructor(options) {
    this.#options = options;
  }

  // `whenReady` is given the image just before it appears.
  show(url, whenReady) {
    if (url === this.#wanted?.url) return;
    this.#wanted = { url, whenReady };
    this.#load(this.#wanted);
  }

  clear() {
    this.#overlay?.remove();
    this.#overlay = this.#wanted = null;
  }

  fitToTheMap() {
    this.#overlay?.setBounds(boundsOf(WHOLE_MAP));
  }

  #load(wanted) {
    const image = Object.assign(new Image(), { alt: "" });
    image.onerror = () => setTimeout(() => wanted === this.#wanted && this.#load(wanted), RETRY_MS);
    image.onload = async () => {
      await image.decode().catch(() => null); // a very large one is refused here, and drawn all the same
      if (wanted !== this.#wanted) return;
      wanted.whenReady?.(image);
      this.#overlay?.remove();
      this.#overlay = L.imageOverlay(image, boundsOf(WHOLE_MAP), this.#options).addTo(leaflet);
    };
    // The server sends the fog as it is now, whatever the version. A page would reuse that after an undo.
    image.src = `${wanted.url}&nth=${loads++}`;
  }
}
