// Lanes of spans, TLM above RTL. A span is four numbers: start, length, stalled, label.
eachFigure("timeline", (figure, { labels, lanes }) => {
  const GUTTER = 120, AXIS = 24, TRACK = 15, LANE = 2 * TRACK + 10, STRIDE = 4;
  const canvas = addElement(figure, "canvas");
  const caption = addElement(figure, "figcaption");
  const context = canvas.getContext("2d");
  const tracks = lanes.flatMap((lane, i) => ["tlm", "rtl"].map((run, j) =>
    ({ lane: lane.name, run: run.toUpperCase(), spans: lane[run], top: AXIS + i * LANE + j * TRACK })));
  const end = Math.max(1, ...tracks.map(({ spans }) => spans.length && spans.at(-4) + spans.at(-3)));
  let first = 0, shown = end;

  const plotWidth = () => canvas.clientWidth - GUTTER;
  const toX = (cycle) => GUTTER + (cycle - first) * plotWidth() / shown;
  const toCycle = (x) => first + (x - GUTTER) * shown / plotWidth();

  // The index of the first span that ends after this cycle.
  function search(spans, cycle) {
    let low = 0, high = spans.length / STRIDE;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle * STRIDE] + spans[middle * STRIDE + 1] > cycle) high = middle;
      else low = middle + 1;
    }
    return low * STRIDE;
  }

  function drawAxis(height) {
    const rough = Math.max(1, shown * 110 / plotWidth());
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough);
    for (let cycle = Math.ceil(first / step) * step; cycle <= first + shown; cycle += step) {
      context.fillStyle = "#e3e7ed";
      context.fillRect(toX(cycle), AXIS - 6, 1, height);
      context.fillStyle = "#4a5568";
      const label = withCommas(cycle);
      const fits = toX(cycle) + context.measureText(label).width <= toX(first + shown);
      if (fits) context.fillText(label, toX(cycle), 12);
    }
  }

  // At most one span is drawn for each pixel, however many there are.
  function drawTrack({ spans, top }) {
    let i = search(spans, first);
    while (i < spans.length && spans[i] < first + shown) {
      const [start, length, stalled, label] = spans.slice(i, i + STRIDE);
      const left = Math.max(GUTTER, toX(start));
      const right = Math.max(left + 1, Math.min(canvas.clientWidth, toX(start + length)));
      context.fillStyle = colour(label);
      context.fillRect(left, top, right - left, TRACK - 1);
      context.fillStyle = colour(label, 82);
      context.fillRect(left, top, right - left, (TRACK - 1) * stalled / Math.max(1, length));
      if (right - left > context.measureText(labels[label]).width + 6) {
        context.fillStyle = "#000";
        context.fillText(labels[label], left + 3, top + 11);
      }
      i = Math.max(i + STRIDE, search(spans, toCycle(right)));
    }
  }

  function draw() {
    shown = Math.min(Math.max(shown, 10), Math.max(end, 10));
    first = Math.max(0, Math.min(first, end - shown));
    const height = AXIS + lanes.length * LANE;
    canvas.style.height = `${height}px`;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    drawAxis(height);
    for (const track of tracks) {
      drawTrack(track);
      context.fillStyle = "#1c2430";
      context.fillText(track.run, GUTTER - 30, track.top + 11);
      if (track.run === "TLM") context.fillText(track.lane, 0, track.top + 18);
    }
    caption.textContent = `cycles ${withCommas(first)} to ${withCommas(first + shown)}`;
  }

  function describe({ offsetX, offsetY }) {
    const track = tracks.find(({ top }) => top <= offsetY && offsetY < top + TRACK);
    const i = track ? search(track.spans, toCycle(offsetX - 1)) : -1;
    if (track && track.spans[i] <= toCycle(offsetX + 1)) {
      const [start, length, stalled, label] = track.spans.slice(i, i + STRIDE);
      caption.textContent = `${labels[label]}, number ${i / STRIDE + 1} on ${track.run}: ` +
        `${withCommas(length)} cycles from ${withCommas(start)}, ${withCommas(stalled)} in stalls`;
    }
  }

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pivot = toCycle(event.offsetX);
    const factor = Math.max(Math.exp(event.deltaY / 400), 10 / shown);
    first = pivot - (pivot - first) * factor;
    shown *= factor;
    draw();
  }, { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) return describe(event);
    first -= event.movementX * shown / plotWidth();
    draw();
  });
  canvas.addEventListener("dblclick", () => { shown = end; draw(); });
  addEventListener("resize", draw);
  draw();
});
