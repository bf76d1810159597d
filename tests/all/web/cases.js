// usage: node cases.js EXPORTS PICTURES [PATTERN]. tests/all/web.sh makes the exports.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DESK, PHONE, TURNED_PHONE, newVisitor } from "./visitor.js";

const [root, pictures, pattern = ""] = process.argv.slice(2);
const visitor = await newVisitor(root, pictures);
const RED = [255, 0, 0], BLUE = [0, 0, 255];
const cases = {};

async function play(path, device, prepare) {
  const visit = await (await visitor.user(device, prepare))(path);
  await visit.playing();
  return visit;
}

// Unpacks what the editor offers, and returns the probe's block as it is there.
async function downloadedBlock(visit, ask) {
  const zip = join(root, "edited.zip"), folder = join(root, "edited");
  await visit.download(ask, zip);
  execFileSync("unzip", ["-qo", zip, "-d", folder]);
  execFileSync(process.env.INTEGRAL, ["check", folder]);
  return JSON.parse(readFileSync(join(folder, "levels/main/sectors/main.json"))).nodes["2be2415fc09a63d1"];
}

// ---- The same World everywhere ----

for (const game of ["ember", "depot", "arithmetic"]) {
  cases[`a replay of ${game} gives the same hash on every tick as on Linux`] = async () => {
    const visit = await (await visitor.user())(`${game}/?headless&replay=../${game}.replay&hashes=hashes.txt`);
    assert.equal(await visit.past("loading"), "ended", visit.lines.join("\n"));
    await visit.download(() => visit.page.click("#files button"), join(root, "hashes.txt"));
    const [web, linux] = ["hashes.txt", `${game}.hashes`].map((name) => readFileSync(join(root, name), "utf8").split("\n"));
    assert.ok(linux.length > 100);
    assert.equal(linux.find((line, i) => line !== web[i]), undefined);
  };
}

// ---- The player ----

for (const game of ["ember", "depot"]) {
  cases[`${game} plays`] = async () => {
    const visit = await play(`${game}/`);
    assert.ok((await visit.look(`${game}-title`)).colours > 500);
    await visit.press("Enter");
    await visit.keyboard.down("KeyD");
    await visit.frames(8);
    assert.ok((await visit.look(game)).colours > 500);
    assert.equal(await visit.past("loading"), "playing");
  };
}

cases["the game's name is text, and the query string is its options"] = async () => {
  const visit = await play("probe/?param=word%3Dp%C3%A5+g%C3%A5ng&utm_source=elsewhere");
  const name = JSON.parse(readFileSync(new URL("probe/game.json", import.meta.url))).name;
  assert.equal(await visit.page.title(), name);
  assert.equal(await visit.page.textContent("h1"), name);
  assert.equal(await visit.page.locator("img").count(), 1);
  await visit.printed(/word på gång/);
};

cases["what is wrong or lacking is said"] = async () => {
  const go = await visitor.user();
  const complaints = { "probe/?ticks=soon": /--ticks/, "probe/?host=7777": /network/i, "probe/?replay=none": /404/, "cut/": /cut short/ };
  for (const [path, complaint] of Object.entries(complaints)) {
    const visit = await go(path);
    assert.equal(await visit.past("loading", "playing"), "failed", path);
    assert.match(await visit.page.innerText("#cover"), complaint);
  }
};

cases["keys reach the game, and sound follows the first of them"] = async () => {
  const visit = await play("probe/", DESK, () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      this.addEventListener("audioprocess", ({ outputBuffer }) => (window.heard ||= outputBuffer.getChannelData(0).some(Boolean)));
      return connect.call(this, to);
    };
  });
  await visit.keyboard.down("ArrowRight");
  await visit.printed(/^move_x/);
  for (let tries = 0; tries < 50 && !(await visit.page.evaluate("window.heard")); tries++) await visit.press("Space");
  assert.ok(await visit.page.evaluate("window.heard"));
};

cases["a pad plays, and is shaken"] = async () => {
  const visit = await play("probe/", DESK, () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const vibrationActuator = { playEffect: async (_, effect) => (window.shaken = effect.strongMagnitude) };
    window.pad = { index: 0, id: "pad", connected: true, buttons, axes: [0, 0, 0, 0], vibrationActuator };
    navigator.getGamepads = () => [window.pad];
  });
  await visit.page.evaluate("pad.axes[0] = 1");
  await visit.printed(/^move_x/);
  await visit.page.evaluate("pad.buttons[0].pressed = true");
  await visit.printed(/^jump/);
  await visit.page.waitForFunction("window.shaken === 1");
};

cases["a save lasts, and belongs to its game alone"] = async () => {
  const go = await visitor.user(), visit = await go("probe/");
  await visit.printed(/^slots 0/);
  await visit.press("KeyS");
  await visit.printed(/^saved/);
  await visit.reload();
  await visit.printed(/^slots 1/);
  await (await go("upright/")).printed(/^slots 0/);
};

cases["the frame follows the window and its density, and outlives its GL context"] = async () => {
  const visit = await play("probe/", { ...DESK, deviceScaleFactor: 2 });
  await visit.page.setViewportSize({ width: 320, height: 200 });
  await visit.frames(3);
  assert.deepEqual(await visit.page.evaluate("[canvas.width, canvas.height]"), [640, 400]);

  await visit.page.evaluate("(window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()");
  await visit.page.waitForSelector("#notice");
  await visit.page.evaluate("loser.restoreContext()");
  await visit.page.waitForSelector("#notice", { state: "hidden" });
  await visit.frames(3);
  assert.deepEqual((await visit.look("renewed", [160, 100], [20, 100])).at, [RED, BLUE]);
};

cases["the button fills the screen, and a game captures the mouse"] = async () => {
  const visit = await play("probe/");
  await visit.page.click("#fullscreen");
  await visit.page.waitForFunction("document.fullscreenElement");
  await visit.press("KeyC");
  await visit.mouse.click(100, 100);
  await visit.page.waitForFunction("document.pointerLockElement");
  await visit.mouse.move(400, 100, { steps: 2 });
  await visit.printed(/^look_x/);
};

cases["an endless loop is stopped"] = async () => {
  const visit = await play("probe/");
  await visit.press("KeyH");
  await visit.printed(/endless loop/);
};

cases["a phone gets touch controls, and is asked to turn"] = async () => {
  const visit = await play("probe/", TURNED_PHONE);
  await visit.tap(320, 200);
  await visit.touch("touchStart", [74, 246]);
  await visit.touch("touchMove", [120, 246]);
  await visit.printed(/^move_x/);
  await visit.touch("touchStart", [120, 246], [586, 262]);
  await visit.printed(/^jump/);
  await visit.look("touch");

  assert.ok(await (await play("upright/", TURNED_PHONE)).page.isVisible("#turn"));
  assert.ok(await (await play("upright/", PHONE)).page.isHidden("#turn"));
};

// ---- The editor ----

cases["the editor's changes last, and can be downloaded"] = async () => {
  const visit = await play("editor/", { viewport: { width: 800, height: 480 } });
  await visit.press("F1");
  await visit.mouse.move(375, 265);
  await visit.mouse.down();
  await visit.mouse.move(465, 265, { steps: 2 });
  await visit.mouse.up();
  await visit.press("Control+s");
  await visit.look("editor");

  await visit.reload();
  assert.deepEqual((await visit.look("edited", [360, 240], [520, 240])).at, [BLUE, RED]);
  await visit.press("F1");
  assert.deepEqual((await downloadedBlock(visit, () => visit.press("Control+Shift+s"))).position, [1, -2, 0]);

  await visit.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["v 0 0 0"], "thing.obj"));
    window.canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, clientX: 400, clientY: 100 }));
  });
  await visit.printed(/cannot import in a browser/);
};

cases["the editor works by touch on a phone"] = async () => {
  const visit = await play("editor/", PHONE);
  await visit.page.tap("#edit");
  await visit.frames(3);
  await visit.slide([[115, 320], [275, 320]], [[155, 320], [235, 320]]);
  assert.notDeepEqual((await visit.look("pinched", [130, 330])).at, [RED]);
  await visit.slide([[195, 350]], [[195, 250]]);
  await visit.tap(297, 21);
  await visit.tap(200, 377);
  await visit.page.waitForFunction("document.activeElement.id === 'typing'");
  await visit.press("End");
  await visit.keyboard.insertText(" två");
  await visit.press("Enter");
  const before = await visit.look("inspector", [21, 372]);
  await visit.slide([[80, 520]], [[80, 400]]);
  assert.notDeepEqual((await visit.look("scrolled", [21, 372])).at, before.at);

  await visit.tap(22, 21);
  await visit.tap(60, 62);
  await visit.look("menu");
  const { name, position } = await downloadedBlock(visit, () => visit.tap(120, 98));
  assert.deepEqual([name, position], ["block två", [-2, 3, 0]]);
};

let failures = 0;
try {
  for (const [name, run] of Object.entries(cases).filter(([name]) => new RegExp(pattern).test(name))) {
    const began = Date.now(), error = await run().catch((error) => error ?? "failed");
    const problems = [error?.stack ?? error, ...(await visitor.leave())].filter(Boolean);
    console.log(`${problems.length > 0 ? "FAILED" : "ok"}: ${name} (${Math.round((Date.now() - began) / 1000)} s)`);
    for (const problem of new Set(problems)) console.log(problem);
    failures += problems.length > 0;
  }
} finally {
  await visitor.end();
}
process.exitCode = failures > 0 ? 1 : 0;
