// What the page itself says: before the game, after it, and when something is wrong. All of it goes in as text.
// The body's data-state is loading, playing, ended or failed.
const MOST_LINES = 40, NOTICE_SECONDS = 8;

const part = (id) => document.getElementById(id);
const lines = [];
let noticeTimer;

function show(state, message) {
  document.body.dataset.state = state;
  part("cover").hidden = state === "playing";
  part("progress").hidden = state !== "loading";
  part("message").textContent = message;
}

function showLast(state, message) {
  show(state, message);
  part("output").textContent = lines.join("\n");
  part("output").hidden = lines.length === 0;
  part("again").hidden = false;
  part("again").onclick = () => location.reload();
}

export function print(line, toConsole) {
  toConsole(line);
  if (lines.push(line) > MOST_LINES) lines.shift();
}

export function showProgress(share) {
  if (document.body.dataset.state !== "failed") show("loading", "");
  part("progress").value = share;
}

export function showGame() {
  if (document.body.dataset.state === "loading") show("playing", "");
}

// `files` are those that options wrote, each with a `name` and a way to `take` it.
export function showEnd(status, files) {
  document.body.dataset.status = status;
  showLast(status === 0 ? "ended" : "failed", status === 0 ? "Thank you for playing." : "The game cannot go on.");
  for (const { name, take } of files)
    part("files").append(Object.assign(document.createElement("button"), { textContent: `Download ${name}`, onclick: take }));
}

export function showFailure(error) {
  console.error(error);
  const began = document.body.dataset.state === "playing";
  const tooOld = error instanceof WebAssembly.CompileError || /CompileError/.test(error);
  showLast("failed", tooOld ? "This browser is too old for the game." : `${began ? "The game has crashed: " : ""}${error.message ?? error}`);
}

// A line along the bottom. With no message it goes at once.
export function notify(message, seconds = NOTICE_SECONDS) {
  clearTimeout(noticeTimer);
  Object.assign(part("notice"), { textContent: message ?? "", hidden: !message });
  if (message && Number.isFinite(seconds)) noticeTimer = setTimeout(notify, seconds * 1000);
}
