// Pads. A browser only tells how they are now, so each look makes events of what has changed.

// The engine's number (itg_pad_control) for each button and axis of the standard layout.
const BUTTONS = [0, 1, 2, 3, 9, 10, 19, 20, 4, 6, 7, 8, 11, 12, 13, 14, 5];
const AXES = [15, 16, 17, 18];
const TRIGGERS = [19, 20];
const LONGEST_RUMBLE = 5; // seconds: a browser refuses more

const styleOf = (make) => (/054c|dualshock|dualsense|playstation/i.test(make) ? "playstation" : /057e|nintendo/i.test(make) ? "switch" : "xbox");

// A frame in another site's page may be denied pads.
function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    return [];
  }
}

function valuesOf({ buttons, axes }) {
  const values = [];
  BUTTONS.forEach((control, i) => (values[control] = (TRIGGERS.includes(control) ? buttons[i]?.value : +buttons[i]?.pressed) || 0));
  AXES.forEach((control, i) => (values[control] = (i % 2 ? -axes[i] : axes[i]) || 0));
  return values;
}

export class Pads {
  #known = new Map(); // by the browser's index, which it uses again
  #plugged = 0;

  look(send) {
    const present = connected();
    for (const [index, { pad, make }] of this.#known) {
      if (present.some((device) => device.index === index && device.id === make)) continue;
      this.#known.delete(index);
      send({ kind: "unplugged", pad });
    }

    for (const device of present) {
      if (!this.#known.has(device.index)) {
        this.#known.set(device.index, { pad: ++this.#plugged, make: device.id, values: [] });
        send({ kind: "plugged", pad: this.#plugged, make: device.id, style: styleOf(device.id) });
      }
      const known = this.#known.get(device.index), values = valuesOf(device);
      values.forEach((value, control) => {
        if (value !== (known.values[control] ?? 0)) send({ kind: "pad", pad: known.pad, control, value });
      });
      known.values = values;
    }
  }

  rumble(pad, strongMagnitude, weakMagnitude, seconds) {
    const device = connected().find(({ index }) => this.#known.get(index)?.pad === pad);
    const duration = 1000 * Math.min(Math.max(seconds, 0), LONGEST_RUMBLE);
    device?.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude, weakMagnitude }).catch(() => {});
  }
}
