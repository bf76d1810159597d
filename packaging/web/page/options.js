// The options of `run`, from the query string: ?ticks=60&hash&param=a%3D1 is --ticks 60 --hash --param a=1.

// Anyone can write a link, so a file's name in one never leads out of the working folder.
const plainName = (path) => path.replace(/^.*[/\\]/, "").replace(/^\.+/, "") || "unnamed";

// `known` has each option's operand as --help shows it, or null. Hosts add parameters of their own, which are passed over.
export function readOptions(location, known, givenFolder) {
  const words = [];
  let replay = null;
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (!Object.hasOwn(known, name)) continue;

    const operand = known[name];
    words.push(`--${name}`);
    if (name === "replay") {
      const address = new URL(value, location.href);
      if (address.origin !== location.origin) throw new Error("A replay must be on the same site as the game");
      replay = { address, path: `${givenFolder}/${plainName(address.pathname)}` };
      words.push(replay.path);
    } else if (operand) {
      words.push(/^(F|F\..*|DIR)$/.test(operand) ? plainName(value) : value);
    }
  }
  return { words, replay };
}
