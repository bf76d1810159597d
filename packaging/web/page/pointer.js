// The mouse and fingers. Positions are in the canvas's own pixels.
import { modifiersOf } from "./keyboard.js";

// The engine's number (itg_mouse_button) for each of the browser's.
const BUTTONS = [0, 2, 1, 3, 4];
// Notches to a pixel, a line and a page.
const NOTCHES = [1 / 100, 1 / 3, 1];

export class Pointer {
  #canvas; #send;
  #capturing = false;
  #held = new Set();

  // `escape` is called when the user frees a captured mouse, as the browser keeps that key to itself.
  constructor(canvas, send, escape) {
    this.#canvas = canvas;
    this.#send = send;
    const on = (target, name, handle) => target.addEventListener(name, handle, { passive: false });

    on(canvas, "mousedown", (event) => this.#button(event, true));
    on(window, "mouseup", (event) => this.#held.has(event.button) && this.#button(event, false));
    on(window, "mousemove", (event) => (event.target === canvas || this.#held.size > 0) && this.#move(event));
    on(canvas, "mouseleave", () => this.#held.size === 0 && send({ kind: "mouseExited" }));
    on(canvas, "wheel", (event) => this.#wheel(event));
    on(canvas, "contextmenu", (event) => event.preventDefault());
    on(canvas, "touchstart", (event) => this.#touch(event, { kind: "finger", down: true }));
    on(canvas, "touchmove", (event) => this.#touch(event, { kind: "fingerMoved", down: true }));
    on(canvas, "touchend", (event) => this.#touch(event, { kind: "finger", down: false }));
    on(canvas, "touchcancel", (event) => this.#touch(event, { kind: "finger", down: false }));
    on(document, "pointerlockchange", () => this.#capturing && !document.pointerLockElement && escape());
  }

  get #scale() {
    return this.#canvas.width / Math.max(this.#canvas.clientWidth, 1);
  }

  place({ clientX, clientY }) {
    return { x: clientX * this.#scale, y: clientY * this.#scale };
  }

  #mouse(event, facts) {
    this.#send({ ...facts, ...this.place(event), modifiers: modifiersOf(event) });
  }

  #button(event, down) {
    event.preventDefault();
    if (down) this.#held.add(event.button);
    else this.#held.delete(event.button);
    if (down) this.#lock();
    if (event.button in BUTTONS) this.#mouse(event, { kind: "mouse", button: BUTTONS[event.button], down, clicks: event.detail });
  }

  #move(event) {
    this.#mouse(event, { kind: "mouseMoved", dx: event.movementX * this.#scale, dy: event.movementY * this.#scale });
  }

  #wheel(event) {
    event.preventDefault();
    const notches = NOTCHES[event.deltaMode];
    this.#mouse(event, { kind: "wheel", dx: event.deltaX * notches, dy: -event.deltaY * notches });
  }

  // Left to its default, a touch would be followed by a click.
  #touch(event, facts) {
    if (event.cancelable) event.preventDefault();
    for (const touch of event.changedTouches) this.#send({ ...facts, ...this.place(touch), finger: touch.identifier });
  }

  // A browser may refuse until the next click, which asks again.
  #lock() {
    if (this.#capturing && !document.pointerLockElement) this.#canvas.requestPointerLock?.()?.catch(() => {});
  }

  capture(capturing) {
    this.#capturing = capturing;
    if (!capturing && document.pointerLockElement) document.exitPointerLock();
    if (matchMedia("(any-pointer: fine)").matches) this.#lock();
  }
}
