// Keys, typing and the clipboard.

const numbered = (prefix, marks) => [...marks].map((mark) => prefix + mark);

// In the order of the USB standard, as itg_key is.
const CODES = [
  null, null, null, null, ...numbered("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...numbered("Digit", "1234567890"),
  "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", null,
  "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock", ...numbered("F", [..."123456789", 10, 11, 12]),
  "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
  "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "NumLock",
  ...numbered("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"]),
];
["Left", "Right"].forEach((side, i) =>
  ["Control", "Shift", "Alt", "Meta"].forEach((name, j) => (CODES[224 + 4 * i + j] = name + side)));

const FIRST_LETTER = 4, LAST_PRINTED = 56;
const PRINTED = "abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0 -=[]\\\0;'`,./";

const keyOf = (code) => Math.max(CODES.indexOf(code), 0);
const isCharacter = (key) => [...key].length === 1;

// On a Mac, Command does what Ctrl does elsewhere.
const MAC = /Mac|iP/.test(navigator.platform);
export const modifiersOf = (event) =>
  event.shiftKey | ((event.ctrlKey || (MAC && event.metaKey)) << 1) | (event.altKey << 2) | ((event.metaKey && !MAC) << 3);

// Reloading, the address bar, zooming, pasting, full screen and the browser's tools. The editor has uses for two of them.
function isTheBrowsers(event, editing) {
  if (event.ctrlKey || event.metaKey) return /^[rlv0+=-]$/i.test(event.key) || (event.shiftKey && /^[ij]$/i.test(event.key));
  return event.key === "F11" || (!editing && (event.key === "F5" || event.key === "F12"));
}

// So that a phone's Backspace has something to take away, which is the only sign that it gives.
const FILLER = " ".repeat(64);

export class Keyboard {
  clipboard = "";
  editing = false;
  #send; #canvas; #field;
  #held = new Map(); // each key's label when it went down
  #layout = new Map();
  #typing = false;
  #typed = FILLER;

  constructor(canvas, field, send) {
    this.#send = send;
    this.#canvas = canvas;
    this.#field = field;
    navigator.keyboard?.getLayoutMap().then((layout) => (this.#layout = layout), () => {});

    for (const element of [canvas, field]) {
      element.addEventListener("keydown", (event) => this.#press(event));
      element.addEventListener("keyup", (event) => this.#release(event));
    }
    field.addEventListener("input", () => this.#readField());
    addEventListener("blur", () => this.#held.clear());
    addEventListener("paste", (event) => {
      this.clipboard = event.clipboardData.getData("text/plain");
      event.preventDefault();
    });
  }

  // A letter of another alphabet goes by its place, so that Ctrl+Z works there too.
  #labelOf(event, key) {
    const printed = key <= LAST_PRINTED && isCharacter(event.key) ? PRINTED.indexOf(event.key.toLowerCase()) : -1;
    return printed >= 0 && (!event.shiftKey || printed < 26) ? FIRST_LETTER + printed : key;
  }

  #press(event) {
    if (event.isComposing || event.keyCode === 229) return;

    const key = keyOf(event.code || event.key), label = this.#labelOf(event, key), modifiers = modifiersOf(event);
    this.#held.set(key, label);
    if (key) this.#send({ kind: "key", key, label, modifiers, down: true, repeat: event.repeat });

    // AltGr arrives as Ctrl and Alt together.
    const commands = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !event.ctrlKey && !MAC);
    if (isCharacter(event.key) && !commands) this.#send({ kind: "text", text: event.key, modifiers });
    if (!isTheBrowsers(event, this.editing) && event.key !== "Dead") event.preventDefault();
  }

  // A Mac tells of no release while Command is held.
  #release(event) {
    const keys = event.key === "Meta" ? [...this.#held.keys()] : [keyOf(event.code || event.key)];
    for (const key of keys.filter(Boolean)) {
      this.#send({ kind: "key", key, label: this.#held.get(key) ?? key, modifiers: modifiersOf(event), down: false });
      this.#held.delete(key);
    }
  }

  tap(code) {
    for (const down of [true, false]) this.#send({ kind: "key", key: keyOf(code), label: keyOf(code), down });
  }

  // A phone's keyboard or an input method sends no keys, and may rewrite what it has typed.
  #readField() {
    const before = [...this.#typed], now = [...this.#field.value];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (let i = same; i < before.length; i++) this.tap("Backspace");
    if (same < now.length) this.#send({ kind: "text", text: now.slice(same).join("") });

    if (now.length === 0) this.#field.value = FILLER;
    this.#typed = this.#field.value;
  }

  // `place` is where text is being typed, in CSS pixels, or null.
  setTyping(place) {
    if (place) Object.assign(this.#field.style, { left: `${place.x}px`, top: `${place.y}px` });
    if (Boolean(place) === this.#typing) return;

    this.#typing = Boolean(place);
    this.#field.value = this.#typed = FILLER;
    this.focus();
  }

  focus() {
    (this.#typing ? this.#field : this.#canvas).focus({ preventScroll: true });
  }

  character(key) {
    return this.#layout.get(CODES[key])?.codePointAt(0) ?? 0;
  }

  copy(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(() => {});
  }
}
