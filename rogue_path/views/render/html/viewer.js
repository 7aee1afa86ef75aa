// The controls round the boards: zoom, the reading under the pointer, the slider and the play button.

const ZOOM_STEP = 1.5;
const LARGEST_CELL = 96;
const LEAST_HEIGHT = 280;
const ROOM_FOR_WORDS = 260;

const canvases = [...document.querySelectorAll("figure canvas")];
const boards = data.panels.map((panel) => new Board(panel));
const [first] = data.panels;
// All panels show the same part of the map.
const view = { size: 0, left: 0, top: 0, fitted: 0 };
let pointer = null;

// Zoom

function room() {
  return [canvases[0].clientWidth - AXIS_LEFT - 1, canvases[0].clientHeight - AXIS_BELOW - 1];
}

function layOut() {
  const wasFitted = view.size === view.fitted;
  const height = Math.max(innerHeight - ROOM_FOR_WORDS, LEAST_HEIGHT);
  const size = Math.min(room()[0] / first.width, height / first.height, first.roomySize);
  view.fitted = size >= data.style.shapesFrom ? Math.floor(size) : size;
  for (const canvas of canvases) canvas.style.height = `${Math.ceil(view.fitted * first.height) + AXIS_BELOW + 1}px`;
  zoom(wasFitted ? 0 : 1);
}

/** The cell under the point (x, y) of a board stays where it is. */
function zoom(factor, [x, y] = room().map((length) => length / 2)) {
  const before = view.size || view.fitted;
  view.size = clamp(before * factor, view.fitted, Math.max(LARGEST_CELL, view.fitted));
  view.left += x / before;
  view.top += y / before;
  pan(x, y);
}

/** A board never leaves the room that it took when all of it was shown. */
function pan(across, down) {
  view.left = clamp(view.left - across / view.size, 0, first.width - (first.width * view.fitted) / view.size);
  view.top = clamp(view.top - down / view.size, 0, first.height - (first.height * view.fitted) / view.size);
  paint();
}

function paint() {
  canvases.forEach((canvas, number) => new Painting(canvas, boards[number], view, data).paint());
  showReading();
}

// The pointer

function pointOnBoard(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left - AXIS_LEFT, clientY - top - 1];
}

function describe(board, column, row) {
  const place = row * first.width + column;
  const number = board.number(place);
  const isInABand = number !== undefined && board.panel.readings.length > 0;
  const parts = [
    !isInABand && data.marks[board.codes[place]].meaning,
    board.frame.labels.find(([at]) => at === place)?.[1],
    number !== undefined && `${board.panel.numberName} = ${number}`,
    board.cost(place) > 1 && `${data.words.cost} ${board.cost(place)}`,
  ];
  return `(${board.x(column)},${board.y(row)}) ${parts.filter(Boolean).join(", ")}`;
}

function showReading() {
  const reading = byId("reading");
  reading.hidden = true;
  if (!pointer) return;
  const [x, y] = pointOnBoard(pointer.target, pointer);
  const [width, height] = room();
  const [column, row] = [Math.floor(view.left + x / view.size), Math.floor(view.top + y / view.size)];
  if (x < 0 || y < 0 || x >= width || y >= height || column >= first.width || row >= first.height) return;
  reading.textContent = describe(boards[canvases.indexOf(pointer.target)], column, row);
  reading.hidden = false;
  const rightmost = document.documentElement.clientWidth - reading.offsetWidth;
  reading.style.left = `${clamp(pointer.clientX + 14, 0, rightmost)}px`;
  reading.style.top = `${pointer.clientY - reading.offsetHeight - 10}px`;
}

function followPointers(canvas) {
  const pressed = new Map();
  const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    pointer = event;
    showReading();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    pointer = event;
    const before = pressed.get(event.pointerId);
    if (!before) return showReading();
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (other) zoom(gap(event, other) / (gap(before, other) || 1), pointOnBoard(canvas, other));
    else pan(event.clientX - before.clientX, event.clientY - before.clientY);
  };
  canvas.onpointerleave = (event) => {
    if (event.pointerType !== "touch") pointer = null;
    showReading();
  };
  canvas.onwheel = (event) => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (event.deltaY === 0 || (event.deltaY > 0 && view.size === view.fitted)) return;
    event.preventDefault();
    zoom(ZOOM_STEP ** clamp(-event.deltaY / 200, -1, 1), pointOnBoard(canvas, event));
  };
}

// Frames

function showFrame(position) {
  for (const board of boards) board.goTo(position);
  const { title, key, notes } = boards[0].frame;
  byId("title").textContent = title;
  byId("key").replaceChildren(...key.map(keyEntry));
  byId("notes").replaceChildren(...notes.map((note) => element("p", note)));
}

function addPlayer(slider) {
  const last = first.frames.length - 1;
  let timer = null;

  function goTo(position) {
    slider.value = position;
    showFrame(slider.valueAsNumber);
    paint();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = data.words.play;
  }

  function play() {
    if (slider.valueAsNumber === last) goTo(0);
    byId("play").textContent = data.words.pause;
    timer = setInterval(() => {
      goTo(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last) pause();
    }, data.frameMilliseconds);
  }

  function move(frames) {
    pause();
    goTo(slider.valueAsNumber + frames);
  }

  slider.oninput = () => move(0);
  byId("back").onclick = () => move(-1);
  byId("forward").onclick = () => move(1);
  byId("play").onclick = () => (timer === null ? play() : pause());
  goTo(0);
}

const BUTTON_BY_KEY = {
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit", ArrowLeft: "back", ArrowRight: "forward", " ": "play",
};

function pressKey(event) {
  const button = byId(BUTTON_BY_KEY[event.key]);
  const pressesAButton = event.key === " " && event.target.matches("button");
  if (!button || pressesAButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  button.click();
}

showFrame(0);
layOut();
canvases.forEach(followPointers);
if (byId("slider")) addPlayer(byId("slider"));
byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => zoom(0);
addEventListener("keydown", pressKey);
addEventListener("resize", layOut);
matchMedia("(prefers-color-scheme: dark)").onchange = paint;
document.body.classList.add("ready");
