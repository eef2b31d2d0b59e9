// The page works without this script. It fetches the same pages as the forms would, and patches the
// current one to match, so that focus, scrolling and typed text are kept. It holds no game rule.
const main = document.querySelector("main");
const find = (selector) => main.querySelector(selector);
const all = (selector) => [...main.querySelectorAll(selector)];
const cells = () => all(".cells button");
const say = (words) => (find("#news").textContent = words);
const toast = document.querySelector("#toast");
const SMALLEST_FOR_A_FINGER = 36; // In pixels.
const DOUBLE_TAP_MS = 400;

let request; // The AbortController of the fetch under way.
let clicks = Promise.resolve(); // A queue: each click waits until the last one's page has loaded.
let tabStop; // The one cell that Tab reaches.
let query = location.search; // Tells a change of game from a jump to an anchor, on Back.
let isTouch, lastClick, toastTimer;

const enqueue = (work) => (clicks = clicks.then(work, work));

// Says why a press did nothing, where it is seen however far the page is scrolled.
function object(words) {
  toast.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 5000);
}

// Makes `old` equal `fresh`, but for the nodes in `kept`. A field that was typed in keeps its value.
function morph(old, fresh, kept) {
  if (kept.includes(old) || old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || !old.attributes) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, child] of news.entries()) {
    if (olds[index]) morph(olds[index], child, kept);
    else old.append(child);
  }
  for (const child of olds.slice(news.length)) child.remove();
}

// Gives the answer and its page, unless it fails or another fetch takes its place.
async function fetchPage(url, form, submitter) {
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const post = form && { method: "POST", body: new FormData(form, submitter) };
  try {
    const response = await fetch(url, { signal, headers: { Prefer: "respond-async" }, ...post });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) return { response, page };
    fail(page.querySelector("[role=alert]").textContent, form);
  } catch {
    if (!signal.aborted) fail("The server does not answer. Start ttt web again, and reload.", form);
  }
  return {};
}

// Shows the page at `url`, or the answer to a `form` that is posted there. `isNew` lets Back undo it.
async function load(url, { form, submitter, isNew } = {}) {
  const { response, page } = await fetchPage(url, form, submitter);
  if (!page) return;
  const [focus, forms] = [document.activeElement, all(".panels form")];
  const isAccepted = form && response.redirected;
  const refused = forms.filter((each) => each !== form && !each.querySelector("[role=alert]").hidden);
  page.querySelector("[autofocus]")?.removeAttribute("autofocus"); // That is for a page without scripts.
  morph(main, page.querySelector("main"), isAccepted ? [] : refused);
  document.title = page.title;
  toast.textContent = "";
  for (const option of all("#players [selected]")) option.selected = true;
  settle();
  if (focus.hidden) tabStop.focus({ preventScroll: true });
  form?.querySelector("[aria-invalid], .answers button")?.focus();
  if (isAccepted) {
    for (const each of forms) each.reset();
    tabStop.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (response.redirected && response.url !== location.href) {
    history[isNew ? "pushState" : "replaceState"](null, "", response.url);
  }
  query = location.search;
}

function fail(reason, form) {
  if (!form) return object(reason);
  form.querySelector(".answers")?.replaceChildren();
  Object.assign(form.querySelector("[role=alert]"), { textContent: reason, className: "", hidden: false });
}

// Runs after each page is shown: sets the tab stop, scrolls, and requests any automatic action.
function settle() {
  const board = cells();
  setTabStop(board.includes(tabStop) ? tabStop : board[Math.floor(board.length / 2)]);
  const [list, move] = [find(".moves"), find(".moves [aria-current]")];
  list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 : 0;
  // A board that is too wide for the window scrolls sideways, to what is new on it.
  const frame = find(".scroller").getBoundingClientRect();
  const spot = (find(".ring.hint") ?? find(".last"))?.getBoundingClientRect();
  if (spot && (spot.left < frame.left || spot.right > frame.right)) {
    find(".scroller").scrollLeft += spot.left - frame.left - frame.width / 2;
  }
  if (main.dataset.next) load(main.dataset.next);
  else deepen();
}

// Fetches ever deeper analysis, and leaves the rest of the page as it is.
async function deepen() {
  const { next } = find(".analysis").dataset;
  const { page } = next ? await fetchPage(next) : {};
  if (!page) return;
  for (const part of [".analysis", ".scores"]) morph(find(part), page.querySelector(part), []);
  deepen();
}

function setTabStop(cell) {
  tabStop = cell;
  for (const each of cells()) each.tabIndex = each === cell ? 0 : -1;
}

// `players` are those of the moment when they were changed, since a later page resets the fields.
function press(button, players = {}) {
  if (button.type !== "submit" || button.hidden || !button.isConnected) return;
  const fields = new URLSearchParams(new FormData(button.form));
  for (const [name, value] of Object.entries({ ...players, do: button.value })) fields.set(name, value);
  const loading = load(`/?${fields}`, { isNew: !/^(show-|review|analyse)/.test(button.value) });
  if (button.value !== "hint") return loading;
  say("Looking for a hint…"); // The next click does not wait for the hint to load.
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  enqueue(() => (form.id === "game" ? press(submitter) : load(location.href, { form, submitter, isNew: true })));
});
addEventListener("popstate", () => {
  if (location.search !== query) load(location.href);
  query = location.search;
});

// Players change as soon as they are chosen, and a file opens. A text and a file replace each other.
const [text, file] = [find("#text"), find("[type=file]")];
function openFile() {
  text.value = "";
  if (file.files.length) file.form.requestSubmit();
}
file.addEventListener("change", openFile);
text.addEventListener("input", () => (file.value = ""));
find("#players").addEventListener("change", ({ target: { name, value } }) => {
  enqueue(() => press(find("#change"), { [name]: value }));
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (event.dataTransfer.files.length > 1) return object("Drop one file at a time.");
  file.files = event.dataTransfer.files;
  openFile();
});

// A game's link holds the players, so it waits for a change of them that is under way.
find("nav").addEventListener("click", (event) => {
  if (!event.target.matches("[href^='/']") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enqueue(() => location.assign(event.target.href));
});

// The second half of a double click does nothing, since by then another button or another turn may lie
// under it. Only stepping, undoing and confirming a cell are meant to be repeated. Some browsers do not
// count taps.
function ignoreDoubleClick(event) {
  if (!event.detail) return; // It came from a key, or from this script.
  const [button, last] = [event.target.closest("button"), lastClick];
  lastClick = { button, time: event.timeStamp, x: event.pageX, y: event.pageY };
  const isNear = last && Math.hypot(event.pageX - last.x, event.pageY - last.y) < SMALLEST_FOR_A_FINGER / 3;
  const isDouble = event.detail > 1 || (isTouch && isNear && event.timeStamp - last.time < DOUBLE_TAP_MS);
  const isRepeatable = button === last?.button && button?.matches(".steps [title], [value=undo], .picked");
  const isOtherCell = button !== last?.button && [button, last?.button].every((each) => each?.closest(".cells"));
  if (!button || !isDouble || isRepeatable || isOtherCell) return;
  event.preventDefault();
  event.stopPropagation();
}
main.addEventListener("click", ignoreDoubleClick, { capture: true });

function pick(button) {
  find(".picked")?.classList.remove("picked");
  button?.classList.add("picked");
  const name = button?.ariaLabel.split(",")[0];
  Object.assign(find("#confirm"), { textContent: button ? `Play ${name}` : "", hidden: !button });
  say(button ? `Tap ${name} again to play it.` : "");
}

// A finger hides a small cell, and may have missed it. So its first tap only picks the cell, and a tap
// on any other button drops the pick.
main.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
main.addEventListener("click", async (event) => {
  const [button, picked] = [event.target.closest("button"), find(".picked")];
  if (!button) return;
  if (picked) pick(null);
  if (button.id === "confirm") picked?.click();
  else if (button.dataset.reason) object(button.dataset.reason);
  else if (button.matches(".copy")) {
    const text = decodeURIComponent(button.nextElementSibling.href.split(",")[1]);
    await navigator.clipboard.writeText(text);
    for (const each of all(".copy")) each.textContent = each === button ? "Copied" : "Copy";
  } else if (button.matches(".cells [type=submit]") && button !== picked) {
    if (!isTouch || !event.detail || button.offsetWidth >= SMALLEST_FOR_A_FINGER) return;
    event.preventDefault();
    pick(button);
  }
});

// On the board the arrow keys move from cell to cell, and stop at its edges. Elsewhere, left and
// right step through the game's moves.
main.addEventListener("focusin", ({ target }) => target.matches(".cells button") && setTabStop(target));
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const [[down, across], board] = [step, cells()];
  if (event.target === tabStop) {
    event.preventDefault();
    const cols = Number(find(".table").style.getPropertyValue("--cols"));
    const place = board.indexOf(tabStop);
    const col = (place % cols) + across;
    if (col >= 0 && col < cols) board[place + down * cols + across]?.focus();
  } else if (across && !event.target.closest(".panels")) {
    const button = find(`[title^=${across < 0 ? "Previous" : "Next"}]`);
    // A step may hide the focused tool, and the board would then take the next arrow.
    if (event.target.closest(".tools")) button.focus({ preventScroll: true });
    button.click();
  }
});

settle();
