// The sound card. A browser lets it start only from a click, a touch or a key.
export class Sound {
  #context = null;
  #source = null; // returns the next frames of left and right
  #rate = 0; #frames = 0;
  #allowed = false;

  constructor() {
    for (const name of ["pointerdown", "pointerup", "keydown"]) addEventListener(name, () => this.#wake(), true);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#context?.suspend() : this.#context?.resume()));
  }

  #wake() {
    this.#allowed ||= navigator.userActivation?.hasBeenActive ?? true;
    if (!this.#source || !this.#allowed) return;
    this.#context ??= this.#open();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  // An audio worklet runs on a thread of its own, and could reach the mixer only with headers that few hosts send.
  #open() {
    const context = new AudioContext({ sampleRate: this.#rate });
    const node = context.createScriptProcessor(this.#frames, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) => {
      const samples = this.#source?.(), left = outputBuffer.getChannelData(0), right = outputBuffer.getChannelData(1);
      for (let i = 0; i < left.length; i++) {
        left[i] = samples ? samples[2 * i] : 0;
        right[i] = samples ? samples[2 * i + 1] : 0;
      }
    };
    node.connect(context.destination);
    return context;
  }

  // Returns whether it is being heard.
  keepPlaying(source, rate, frames) {
    this.#source = source;
    this.#rate = rate;
    this.#frames = frames;
    if (!this.#context && (this.#allowed || navigator.userActivation?.hasBeenActive)) this.#wake();
    return this.#context?.state === "running";
  }

  stop() {
    this.#source = null;
  }
}
