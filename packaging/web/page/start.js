// From an empty page to a game that has been played.
import * as cover from "./cover.js";
import { filesBelow, offer } from "./files.js";
import { readOptions } from "./options.js";
import { Platform } from "./platform.js";
import { Storage } from "./storage.js";

// Written by `integral export`: {name, editor, orientation, options: {NAME: OPERAND}, files: {NAME: {size, hash}}}
const game = JSON.parse(document.body.dataset.game);

// The engine's folders. What is in HOME lasts; what options write goes to WORK.
const GAME = "/game", HOME = "/player", WORK = "/work", GIVEN = "/given";

const loaded = new Map();

// A new export has new addresses, so a cache cannot pair one version's engine with another's pack.
const addressOf = (name) => `./${name}?${game.files[name].hash}`;

async function fetchBytes(address, name, progress) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error(`${name} could not be loaded (${response ? response.status : "no connection"})`);

  const parts = [], reader = response.body.getReader();
  for (let size = 0, part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    progress?.((size += part.value.length));
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

// The sizes are the export's own, as a host that compresses gives none that is of use.
async function load(name) {
  const total = game.files["game.wasm"].size + game.files["game.pack"].size;
  const bytes = await fetchBytes(addressOf(name), name, (size) => {
    loaded.set(name, size);
    cover.showProgress([...loaded.values()].reduce((a, b) => a + b) / total);
  });
  if (bytes.length !== game.files[name].size) throw new Error(`${name} is cut short, or is of another version of the game`);
  return bytes;
}

async function startEngine(platform) {
  const [{ default: instantiate }, wasmBinary] = await Promise.all([import(addressOf("game.js")), load("game.wasm")]);
  const settings = {
    platform,
    wasmBinary,
    thisProgram: "game",
    print: (line) => cover.print(line, console.log),
    printErr: (line) => cover.print(line, console.warn),
    // Left to itself, Emscripten answers a read of stdin with a dialog.
    stdin: () => null,
    preRun: [() => Object.assign(settings.ENV, { HOME })],
  };
  return instantiate(settings);
}

async function play() {
  cover.showProgress(0);
  const { words, replay } = readOptions(location, game.options, GIVEN);
  const platform = new Platform(game, GIVEN);
  const [engine, pack, replayed] = await Promise.all([
    startEngine(platform),
    load("game.pack"),
    replay && fetchBytes(replay.address, "The replay"),
  ]);

  const files = engine.FS;
  for (const folder of [GAME, HOME, WORK, GIVEN]) files.mkdir(folder);
  files.writeFile(`${GAME}/game.pack`, pack, { canOwn: true });
  if (replay) files.writeFile(replay.path, replayed);
  files.chdir(WORK);

  const storage = await Storage.open(`integral/${game.name}`, files, HOME, cover.notify);
  try {
    const status = await platform.play(engine, storage, words);
    await storage.flush();
    const written = filesBelow(files, WORK, 1).map((path) => ({ name: path, take: () => offer(files, `${WORK}/${path}`) }));
    cover.showEnd(status, written);
  } finally {
    platform.close();
  }
}

play().catch(cover.showFailure);
