// A visitor to exported games: headless Chromium, and a plain static server on loopback that sends no special header.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join, normalize } from "node:path";

const { chromium } = createRequire(import.meta.url)("playwright-core");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };
const FLAGS = [
  "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--no-proxy-server",
];
// Only to keep a broken test from hanging. On a slow machine, set PATIENCE to more seconds.
const PATIENCE = 1000 * (process.env.PATIENCE ?? 180);

export const DESK = { viewport: { width: 480, height: 270 } };
export const PHONE = { viewport: { width: 390, height: 640 }, hasTouch: true, isMobile: true };
export const TURNED_PHONE = { ...PHONE, viewport: { width: 640, height: 320 } };

async function serve(root) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(request.url.split("?")[0])).replace(/\/$/, "/index.html");
    const bytes = await readFile(join(root, path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

// One tab.
class Visit {
  lines = []; // what the game has printed
  complaints = []; // uncaught errors, and WebGL's

  constructor(page, touches, pictures) {
    Object.assign(this, { page, touches, pictures, keyboard: page.keyboard, mouse: page.mouse });
    page.on("console", (message) => (/GL_INVALID|WebGL: INVALID/.test(message.text()) ? this.complaints : this.lines).push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(String(error)));
  }

  // Returns the page's state once it is none of these.
  async past(...states) {
    const state = await this.page.waitForFunction((states) => {
      const now = document.body.dataset.state;
      return now && !states.includes(now) && now;
    }, states, { polling: 100 });
    return state.jsonValue();
  }

  async playing() {
    if ((await this.past("loading")) !== "playing") throw new Error(await this.page.innerText("#cover"));
    await this.frames(2);
  }

  async reload() {
    await this.frames(2);
    await this.page.waitForSelector("body:not([data-storing])");
    this.lines = [];
    await this.page.reload();
    await this.playing();
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  // The match of the first line that matches, which is used up with all before it.
  async printed(pattern) {
    for (const limit = Date.now() + PATIENCE; Date.now() < limit; await this.page.waitForTimeout(50)) {
      const index = this.lines.findIndex((line) => pattern.test(line));
      if (index >= 0) return this.lines.splice(0, index + 1).at(-1).match(pattern);
      if ((await this.page.getAttribute("body", "data-state")) === "failed") break;
    }
    throw new Error(`nothing printed matches ${pattern}:\n${this.lines.slice(-12).join("\n")}`);
  }

  async press(key) {
    await this.keyboard.press(key);
    await this.frames(2);
  }

  // Real touches, by way of the browser's input pipeline. Each finger is [x, y].
  async touch(type, ...fingers) {
    await this.touches.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }

  async tap(x, y) {
    await Promise.all([this.touch("touchStart", [x, y]), this.touch("touchEnd")]);
    await this.frames(2);
  }

  async slide(from, to) {
    const between = (share) => from.map((finger, i) => finger.map((start, axis) => start + (to[i][axis] - start) * share));
    await Promise.all([this.touch("touchStart", ...from), this.touch("touchMove", ...between(0.5))]);
    await this.touch("touchMove", ...to);
    await this.touch("touchEnd");
    await this.frames(2);
  }

  async download(ask, path) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    await download.saveAs(path);
    return download.suggestedFilename();
  }

  // Keeps a picture. Returns the colour at each place, and how many colours there are in all.
  async look(name, ...places) {
    const png = await this.page.screenshot({ path: join(this.pictures, `${name}.png`), scale: "css" });
    return this.page.evaluate(async ([bytes, places]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      canvas.drawImage(image, 0, 0);
      const all = new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
      return { colours: new Set(all).size, at: places.map(([x, y]) => [...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)]) };
    }, [png.toString("base64"), places]);
  }
}

// `root` holds a folder for each export.
export async function newVisitor(root, pictures) {
  const server = await serve(root);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
  return {
    // A user with nothing stored, who visits by the function that this returns. `prepare` runs in each page, first.
    async user(device = DESK, prepare = null) {
      const context = await browser.newContext(device);
      context.setDefaultTimeout(PATIENCE);
      if (prepare) await context.addInitScript(prepare);
      return async (path) => {
        const page = await context.newPage(), visit = new Visit(page, await context.newCDPSession(page), pictures);
        this.visits.push(visit);
        await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
        return visit;
      };
    },
    visits: [],
    async leave() {
      for (const context of browser.contexts()) await context.close();
      return this.visits.splice(0).flatMap((visit) => visit.complaints);
    },
    async end() {
      await browser.close();
      server.close();
    },
  };
}
