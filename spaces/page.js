// The page's state. Gradio runs this once, and gives it `element`, `trigger` and `upload`.
// `state.values` is a `Request` of working.py, and `state.reply` is the last `Reply`.

const root = element.querySelector("#geotrace");
const part = (id) => root.querySelector(`#${id}`);
const FIELDS = ["question", "facts", "corrections", "ruler"];
const PANES = [
  "notices", "refusal", "sheet", "answer", "overlay", "redrawn", "strokes", "downloads",
];
const UNCORRECTED = {
  facts: "", corrections: "", listed: "", applied: "", readings: [], moved: [],
};
const WHOLE = { page: 1, choice: null, crop: null };
const NO_REPLY = "The server did not answer. Nothing that you typed is lost; try again.";
// A drag that is shorter than this, in pixels of the screen, is a slip and no crop.
const LEAST_CROP = 12;

const state = {
  file: null,
  values: { example: null, question: "", ruler: "4", ...WHOLE, ...UNCORRECTED },
  reply: { panes: {} },
  // The values that the reply is the answer to.
  answered: null,
  ...stored("state"),
};
state.reply.panes = stored("panes") ?? {};
// Only the reply to the latest request is shown.
let ticket = 0;
let sent = null;
// How many requests the server has yet to answer, the abandoned ones too.
let waiting = 0;

// Storage may be forbidden or full, and the page works without it.
function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`geotrace-${key}`));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    sessionStorage.removeItem(`geotrace-${key}`);
    sessionStorage.setItem(`geotrace-${key}`, JSON.stringify(value));
  } catch {}
}

function isChanged(name, since) {
  return state.values[name].trim() !== since?.[name].trim();
}

// Bring the fields and the classes into line with the state, and store it.
function update() {
  const { values, reply, file, answered } = state;
  for (const name of FIELDS) {
    if (part(name).value !== values[name]) part(name).value = values[name];
  }
  const isStale = (names) => names.some((name) => isChanged(name, answered));
  const classes = {
    "stale-answer": isStale(FIELDS),
    "new-question": isStale(["question"]) && answered,
    "stale-figure": isStale(["facts", "corrections", "ruler"]),
    pictured: file || values.example,
    drawn: reply.panes.overlay || values.facts || values.corrections,
    cropped: values.crop,
    busy: sent,
  };
  for (const [name, is] of Object.entries(classes)) root.classList.toggle(name, Boolean(is));
  part("open").textContent = classes.pictured ? "Another picture" : "Add a picture or PDF";
  part("progress").textContent = sent ? "Working…" : "";
  store("state", { ...state, reply: { ...reply, panes: {} } });
}

function setPanes(panes) {
  state.reply.panes = panes;
  for (const name of PANES) part(name).innerHTML = panes[name] ?? "";
  setCropping(false);
  update();
  store("panes", panes);
}

function warn(sentence) {
  const notice = Object.assign(document.createElement("p"), { className: "notice" });
  notice.textContent = sentence;
  part("notices").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

function run(resumes = true) {
  ticket += 1;
  state.resumes = resumes;
  sent = { ...state.values };
  state.answered = null;
  if (state.reply.panes.overlay) state.asked = sent.question.trim();
  update();
  trigger("submit");
}

function abandon() {
  ticket += 1;
  sent = null;
  state.resumes = false;
}

// Turn to another problem. The last one's corrections and results go, and so does its question,
// unless `keepsOwn` and the visitor typed it. One that was typed ahead for the new problem stays.
function turnTo(changes, keepsOwn = false) {
  const { values, reply } = state;
  const question = values.question.trim();
  const isOld = question === reply.printed || (!keepsOwn && question === state.asked);
  abandon();
  Object.assign(values, UNCORRECTED, isOld ? { question: "" } : {}, changes);
  const isSamePicture = !("example" in changes);
  state.reply = {};
  setPanes(isSamePicture ? { sheet: reply.panes.sheet } : {});
}

async function openFile(file) {
  if (!file) return;
  part("file").value = "";
  const megabytes = root.dataset.megabytes;
  const identity = `${file.name} ${file.size} ${file.lastModified}`;
  state.file = null;
  // A picture that the server has deleted is being added again, to go on where it was left.
  if (state.reply.expired && identity === state.identity) abandon();
  else turnTo({ example: null, ...WHOLE });
  state.identity = identity;
  const mine = ticket;
  if (file.size > megabytes * 2 ** 20) {
    return warn(`The file is larger than the limit of ${megabytes} MB; scale it down.`);
  }
  sent = { ...state.values };
  update();
  try {
    const { path } = await upload(file);
    if (mine !== ticket) return;
    state.file = { path, meta: { _type: "gradio.FileData" } };
    run();
  } catch {
    if (mine === ticket) giveUp();
  }
}

function giveUp() {
  if (!sent) return;
  abandon();
  update();
  warn(NO_REPLY);
}

window.geotrace = {
  request() {
    waiting += 1;
    return [state.file, { ...sent, ticket }];
  },

  show(reply) {
    // Requests are answered in turn, so none is still out once the latest has been.
    waiting = reply?.ticket === ticket ? 0 : Math.max(waiting - 1, 0);
    if (reply?.ticket !== ticket || !sent) return;
    const answered = { ...sent, ...reply.values };
    // What was typed while the server worked is kept, and leaves the reply out of date.
    const { question, ...figure } = reply.values;
    if (question !== undefined && !isChanged("question", sent)) state.values.question = question;
    if (!isChanged("facts", sent) && !isChanged("corrections", sent)) {
      Object.assign(state.values, figure);
    }
    const { notices, refusal, downloads } = reply.panes;
    const isNews = notices && (notices !== state.reply.panes.notices || !downloads);
    const isPictured = state.file || sent.example;
    if (reply.solved || (isPictured && reply.panes.answer)) state.asked = answered.question.trim();
    Object.assign(state, { reply, answered });
    abandon();
    setPanes(reply.panes);
    if (refusal) part("refusal").scrollIntoView({ block: "nearest" });
    else if (isNews) part("notices").scrollIntoView({ block: "nearest" });
  },

  // An earlier request's failure says nothing of the one that is awaited.
  fail() {
    waiting = Math.max(waiting - 1, 0);
    if (!waiting) giveUp();
  },
};

function setCropping(isOn) {
  root.classList.toggle("cropping", isOn);
  part("crop").setAttribute("aria-pressed", isOn);
}

// Where a pointer is in a picture, as shares of its width and its height.
function shares(event, picture) {
  const box = picture.getBoundingClientRect();
  const within = (share) => Math.min(Math.max(share, 0), 1);
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(within);
}

function inPixels(numbers, picture) {
  const { width, height } = picture.dataset;
  return numbers.map((share, index) => Math.round(share * (index % 2 ? height : width)));
}

part("sheet").addEventListener("pointerdown", (down) => {
  const paper = down.target.closest(".cropping .paper");
  if (!paper) return;
  const frame = paper.appendChild(document.createElement("span"));
  frame.className = "box dragged";
  const [x, y] = shares(down, paper);
  const boxAt = (event) => {
    const [u, v] = shares(event, paper);
    return [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
  };
  paper.setPointerCapture(down.pointerId);
  paper.onpointermove = (event) => {
    const [left, top, right, bottom] = boxAt(event);
    frame.style.inset = [top, 1 - right, 1 - bottom, left].map((s) => `${100 * s}%`).join(" ");
  };
  paper.onpointerup = (event) => {
    const isCrop = Math.min(frame.offsetWidth, frame.offsetHeight) >= LEAST_CROP;
    paper.onpointermove = paper.onpointerup = null;
    frame.remove();
    if (isCrop) choose({ choice: null, crop: inPixels(boxAt(event), paper) }, true);
  };
});

for (const type of ["pointermove", "pointerdown"]) {
  part("overlay").addEventListener(type, (event) => {
    const picture = event.target.closest("[data-width]");
    if (!picture) return;
    part("spot").textContent = `at ${inPixels(shares(event, picture), picture).join(" ")}`;
  });
}

function choose(changes, keepsOwn) {
  turnTo(changes, keepsOwn);
  run();
}

const CLICKS = {
  "#solve, #apply": () => run(),
  "#open": () => part("file").click(),
  "#crop": () => setCropping(!root.classList.contains("cropping")),
  "#whole": () => choose({ choice: null, crop: null }, true),
  "#remove": () => {
    state.file = null;
    turnTo({ example: null, ...WHOLE });
  },
  "[data-page]": ({ page }) => choose({ ...WHOLE, page: Number(page) }),
  "[data-choice]:not([aria-pressed=true])": ({ choice }) => choose({ choice: Number(choice) }),
  "[data-example]": ({ example, question }) => {
    state.file = null;
    state.asked = question;
    choose({ example: example || null, question, ...WHOLE });
    part("ask").scrollIntoView({ block: "nearest" });
  },
  "[data-view]": ({ view }) => {
    for (const button of root.querySelectorAll("[data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === view);
      part(button.dataset.view).classList.toggle("current", button.dataset.view === view);
    }
  },
};

root.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const target = event.target.closest(selector);
    if (target) return act(target.dataset);
  }
});

root.addEventListener("input", ({ target }) => {
  if (!FIELDS.includes(target.id)) return;
  state.values[target.id] = target.value;
  update();
});

root.addEventListener("change", ({ target }) => {
  if (target.id === "file") openFile(target.files[0]);
  if (target.id === "page") choose({ ...WHOLE, page: Math.trunc(target.value) || 1 });
  if (target.id === "ruler") run();
});

root.addEventListener("keydown", (event) => {
  const submits = event.target.id === "question" ? !event.shiftKey : event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && submits && !event.isComposing) {
    event.preventDefault();
    run();
  }
});

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

// A word processor puts a picture of copied text on the clipboard too.
document.addEventListener("paste", ({ clipboardData, target }) => {
  const isText = target.tagName === "TEXTAREA" && clipboardData.getData("text/plain");
  if (!isText) openFile(clipboardData.files[0]);
});

setPanes(state.reply.panes);
// Gradio reloads the page when a lost connection comes back. What was asked is asked once more.
if (state.resumes) setTimeout(run, 0, false);
