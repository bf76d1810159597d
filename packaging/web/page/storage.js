// Keeps one of the engine's folders in IndexedDB: a database for each game, and in it each file's bytes under its path.
// Only what this page has changed is written, so a second tab undoes nothing, and all of one frame's changes land together.
import { filesBelow } from "./files.js";

const STORE = "files";

const settled = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = (failure) => reject(failure.target.error);
  });

export class Storage {
  #database; #files; #folder; #warn;
  #stored = new Map(); // each path's version as the database has it
  #changed = false;
  #writing = null;

  // Fills the folder. Where the browser keeps nothing, the game still runs, and the player is told when that matters.
  static async open(name, files, folder, warn) {
    const storage = new Storage(files, folder, warn);
    await storage.#read(name).catch(console.warn);
    storage.#watch();
    return storage;
  }

  constructor(files, folder, warn) {
    this.#files = files;
    this.#folder = folder;
    this.#warn = warn;
  }

  async #read(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await settled(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, contents] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);

    paths.forEach((path, i) => {
      const whole = `${this.#folder}/${path}`;
      this.#files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.#files.writeFile(whole, contents[i], { canOwn: true });
    });
    this.#stored = this.#versions();
    this.#database = database;
  }

  #watch() {
    for (const name of ["write", "rename", "unlink", "truncate"]) {
      const plain = this.#files[name];
      this.#files[name] = (target, ...rest) => {
        this.#changed ||= !target.tty;
        if (target.node) target.node.writes = (target.node.writes ?? 0) + 1;
        return plain(target, ...rest);
      };
    }
  }

  #versions() {
    return new Map(filesBelow(this.#files, this.#folder).map((path) => {
      const { node } = this.#files.lookupPath(`${this.#folder}/${path}`);
      return [path, `${node.id} ${node.writes} ${node.usedBytes}`];
    }));
  }

  async #write() {
    const now = this.#versions();
    const fresh = [...now.keys()].filter((path) => now.get(path) !== this.#stored.get(path));
    const gone = [...this.#stored.keys()].filter((path) => !now.has(path));
    if (fresh.length + gone.length === 0) return;
    if (!this.#database) throw new Error("it lets this page store nothing");

    const transaction = this.#database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    for (const path of fresh) store.put(this.#files.readFile(`${this.#folder}/${path}`), path);
    for (const path of gone) store.delete(path);
    transaction.commit?.();
    await settled(transaction, "oncomplete");
    this.#stored = now;
  }

  // Resolves once every change so far is stored. What fails is tried again with the next change.
  flush() {
    if (this.#changed) this.#writing ??= this.#writeAll();
    return this.#writing;
  }

  async #writeAll() {
    document.body.toggleAttribute("data-storing", true);
    do {
      this.#changed = false;
      await this.#write().catch((error) =>
        this.#warn(`Saves will be lost when this page closes. The browser says: ${error?.message || error?.name}`));
    } while (this.#changed);
    this.#writing = null;
    document.body.toggleAttribute("data-storing", false);
  }
}
