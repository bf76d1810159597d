// The page as the engine's platform. The files of src/device that end in _web.c call these methods by name.
import * as cover from "./cover.js";
import { offer } from "./files.js";
import { Keyboard } from "./keyboard.js";
import { Pads } from "./pads.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";

// The engine reads JSON as UTF-8, which has no place for half of a pair, and its texts end at a NUL.
const readable = (text) => text.replace(/\p{Surrogate}|\0/gu, "");

export class Platform {
  canvas = document.getElementById("canvas");
  #game; #givenFolder; #engine; #storage;
  #screen; #keyboard; #pointer; #pads; #sound;

  #events = [];
  #last = { x: 0, y: 0, modifiers: 0 }; // every event says where the pointer is and what is held
  #focused = true;
  #blurred = false;
  #typingAt = null;
  #nextFrame = 0;
  #looping = false;
  #outcome = null;

  constructor(game, givenFolder) {
    const send = (event) => this.#send(event);
    this.#game = game;
    this.#givenFolder = givenFolder;
    this.#sound = new Sound();
    this.#screen = new Screen(this.canvas, game.orientation);
    this.#keyboard = new Keyboard(this.canvas, document.getElementById("typing"), send);
    this.#pointer = new Pointer(this.canvas, send, () => document.hasFocus() && this.#keyboard.tap("Escape"));

    // A page in a frame begins without the focus, and should not stand still for that.
    addEventListener("blur", () => (this.#blurred = true));
    addEventListener("focus", () => (this.#blurred = false));
    for (const name of ["mousedown", "touchend"]) this.canvas.addEventListener(name, () => this.#keyboard.focus());
    document.getElementById("buttons").addEventListener("click", () => this.#keyboard.focus());
    Object.assign(document.getElementById("edit"), { hidden: !game.editor, onclick: () => this.#keyboard.tap("F1") });

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#drop(event));
  }

  // Resolves to the exit status. Unless main fails first, it leaves by an exception, having asked for a turn.
  play(engine, storage, words) {
    this.#engine = engine;
    this.#storage = storage;
    return new Promise((resolve, reject) => {
      this.#outcome = { resolve, reject };
      const status = engine.callMain(words);
      if (!this.#looping) resolve(status);
    });
  }

  close() {
    this.#sound.stop();
    this.#pointer.capture(false);
    this.showButtons(false);
  }

  #send(event) {
    const { x, y, modifiers } = (event = { ...this.#last, ...event });
    this.#last = { x, y, modifiers };
    if (event.text) event.text = readable(event.text);

    const before = this.#events.at(-1);
    if (event.kind === "mouseMoved" && before?.kind === "mouseMoved")
      Object.assign(before, event, { dx: before.dx + event.dx, dy: before.dy + event.dy });
    else this.#events.push(event);
  }

  async #drop(event) {
    event.preventDefault();
    const place = this.#pointer.place(event);
    for (const file of this.#game.editor && this.#engine ? [...event.dataTransfer.files] : []) {
      const path = `${this.#givenFolder}/${readable(file.name)}`;
      try {
        this.#engine.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
        this.#send({ kind: "dropped", text: path, ...place });
      } catch {
        cover.notify(`${file.name} could not be read. Drop files, not folders.`);
      }
    }
  }

  // ---- The loop ----

  open() {
    this.#events = [];
    this.#keyboard.focus();
    this.showButtons(true);
  }

  awaitTurn(platform, animated, cap) {
    const wake = () => {
      try {
        this.#engine._itg_browser_turn(platform);
      } catch (crash) {
        this.#outcome.reject(crash);
      }
    };
    this.#looping = true;
    this.#storage.flush();
    this.#keyboard.setTyping(this.#typingAt);
    this.#typingAt = null;
    if (!animated) return setTimeout(wake);

    // Frames come a little early as often as late.
    const wait = (now) => {
      if (cap > 0 && now < this.#nextFrame - 1) return requestAnimationFrame(wait);
      this.#nextFrame = cap > 0 ? Math.max(this.#nextFrame + 1000 / cap, now) : 0;
      wake();
    };
    return requestAnimationFrame(wait);
  }

  end(status) {
    this.#outcome.resolve(status);
  }

  news() {
    const window = this.#screen.look(), focused = !this.#blurred && !window.covered;
    if (window.changed) this.#send({ kind: "changed" });
    if (focused !== this.#focused) this.#send({ kind: focused ? "focused" : "unfocused", modifiers: 0 });
    this.#focused = focused;
    this.#pads?.look((event) => this.#send(event));
    return { ...window, focused, events: this.#events.splice(0) };
  }

  present() {
    cover.showGame();
  }

  // ---- The window ----

  setTitle(title) {
    document.title = title;
  }

  setFullscreen(whole) {
    this.#screen.setFullscreen(whole);
  }

  setCursor(name) {
    this.canvas.style.cursor = name;
  }

  showButtons(shown) {
    document.getElementById("buttons").hidden = !shown;
    this.#screen.editing = this.#keyboard.editing = !shown;
  }

  offer(path) {
    offer(this.#engine.FS, path, this.#game.name);
  }

  // ---- Devices ----

  isTouched() {
    return matchMedia("(pointer: coarse)").matches;
  }

  captureMouse(captured) {
    this.#pointer.capture(captured);
  }

  // Typing goes on for as long as each frame says so.
  placeTyping(x, y) {
    this.#typingAt = { x: x / devicePixelRatio, y: y / devicePixelRatio };
  }

  keyCharacter(key) {
    return this.#keyboard.character(key);
  }

  clipboard() {
    return readable(this.#keyboard.clipboard);
  }

  setClipboard(text) {
    this.#keyboard.copy(text);
  }

  findPads() {
    this.#pads ??= new Pads();
  }

  rumble(pad, low, high, seconds) {
    this.#pads?.rumble(pad, low, high, seconds);
  }

  keepSounding(mixer, rate, frames) {
    const pull = () => {
      const first = this.#engine._itg_speaker_pull(mixer) >>> 2;
      return this.#engine.HEAPF32.subarray(first, first + 2 * frames);
    };
    return this.#sound.keepPlaying(pull, rate, frames);
  }

  stopSounding() {
    this.#sound.stop();
  }
}
