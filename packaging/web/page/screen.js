// The canvas as a window: its size, the whole screen, which way up that is, and the loss of its GL context.
import { notify } from "./cover.js";

export class Screen {
  editing = false;
  #canvas; #orientation;
  #wantsWhole = false;
  #lost = false; #renewed = false;

  // `orientation` is any, landscape or portrait.
  constructor(canvas, orientation) {
    this.#canvas = canvas;
    this.#orientation = orientation;

    const button = document.getElementById("fullscreen");
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () => this.setFullscreen(!document.fullscreenElement);
    for (const name of ["pointerup", "keydown"]) addEventListener(name, () => this.#fill());

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // which asks for it back
      this.#lost = true;
      notify("The browser has taken the game's graphics away. If they do not come back, reload the page.", Infinity);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#lost = false;
      this.#renewed = true;
      notify(null);
    });
  }

  // Only a click or a key may do this, so the wish waits for one.
  #fill() {
    if (!this.#wantsWhole || !document.fullscreenEnabled || navigator.userActivation?.isActive === false) return;
    this.#wantsWhole = false;
    document.documentElement
      .requestFullscreen({ navigationUI: "hide" })
      .then(() => this.#orientation !== "any" && screen.orientation.lock(this.#orientation))
      .catch(() => {});
  }

  setFullscreen(whole) {
    this.#wantsWhole = whole && !document.fullscreenElement;
    if (!whole && document.fullscreenElement) document.exitFullscreen();
    this.#fill();
  }

  // A narrow window on a desk cannot be turned, and the editor works either way up.
  #isTurnedWrong() {
    if (this.#orientation === "any" || this.editing || !matchMedia("(pointer: coarse)").matches) return false;
    const held = screen.orientation?.type ?? (innerWidth > innerHeight ? "landscape" : "portrait");
    return !held.startsWith(this.#orientation);
  }

  // Resizing empties a canvas, so it is done here, just before a frame is drawn.
  look() {
    const canvas = this.#canvas, box = canvas.getBoundingClientRect(), scale = devicePixelRatio;
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * scale), 1));
    const resized = width !== canvas.width || height !== canvas.height;
    if (resized) Object.assign(canvas, { width, height });

    const turnedWrong = this.#isTurnedWrong(), renewed = this.#renewed;
    document.getElementById("turn").hidden = !turnedWrong;
    this.#renewed = false;
    const fullscreen = Boolean(document.fullscreenElement);
    return { width, height, scale, fullscreen, renewed, changed: resized || renewed, blind: this.#lost, covered: this.#lost || turnedWrong };
  }
}
