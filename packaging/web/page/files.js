// The engine's files, which are in memory, and handing them to the user.

// Paths relative to the folder, sorted. At `depth`, folders are listed as if they were files.
export function filesBelow(files, folder, depth = Infinity) {
  const names = files.readdir(folder).filter((name) => name !== "." && name !== "..").sort();
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    return depth > 1 && isFolder(files, path) ? filesBelow(files, path, depth - 1).map((rest) => `${name}/${rest}`) : [name];
  });
}

const isFolder = (files, path) => files.isDir(files.stat(path).mode);

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0);
const short = (n) => [n & 255, (n >>> 8) & 255];
const long = (n) => [...short(n), ...short(n >>> 16)];

// A ZIP file of [name, bytes] pairs, uncompressed.
function zip(entries) {
  const VERSION = short(20), UTF8_NAMES = short(0x800), STORED = short(0), now = new Date();
  const time = short((now.getHours() << 11) | (now.getMinutes() << 5));
  const date = short(((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate());
  const parts = [], directory = [];
  let offset = 0;

  for (const [path, bytes] of entries) {
    const name = new TextEncoder().encode(path), size = long(bytes.length);
    const facts = [VERSION, UTF8_NAMES, STORED, time, date, long(crc32(bytes)), size, size, short(name.length), short(0)].flat();
    const header = Uint8Array.of(...long(0x04034b50), ...facts, ...name);
    parts.push(header, bytes);
    directory.push(...long(0x02014b50), ...VERSION, ...facts, ...Array(10).fill(0), ...long(offset), ...name);
    offset += header.length + bytes.length;
  }

  const count = short(entries.length);
  const end = [long(0x06054b50), long(0), count, count, long(directory.length), long(offset), short(0)].flat();
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A folder goes as NAME.zip, without its hidden files.
export function offer(files, path, name) {
  const own = path.slice(path.lastIndexOf("/") + 1);
  if (!isFolder(files, path)) return download(own, new Blob([files.readFile(path)]));

  const shown = filesBelow(files, path).filter((file) => !/(^|\/)\./.test(file));
  download(`${name ?? own}.zip`, zip(shown.map((file) => [file, files.readFile(`${path}/${file}`)])));
}
