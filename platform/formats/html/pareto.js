// Cycles against one cost, with a plot for each scheme. The data are the points of a sweep's JSON.
eachFigure("pareto", (figure, allPoints) => {
  const [width, height, left, bottom, margin] = [760, 360, 90, 44, 30];
  const addShape = (parent, tag, attributes, text = "") => {
    const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
    shape.textContent = text;
    return shape;
  };

  // Round ticks that span the values, and the place of a value between two pixels.
  function scale(values, from, to) {
    const low = values.reduce((a, b) => Math.min(a, b));
    const high = values.reduce((a, b) => Math.max(a, b));
    const rough = Math.max((high - low) / 5, 1);
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough);
    const first = Math.floor(low / step);
    const count = Math.max(Math.ceil(high / step) - first, 1);
    return {
      ticks: Array.from({ length: count + 1 }, (_, i) => (first + i) * step),
      at: (value) => from + (to - from) * (value / step - first) / count,
    };
  }

  function plot(svg, caption, points, cost) {
    const costOf = (point) => point.area?.[cost] ?? point.parameters[cost];
    const shown = points.filter((point) => costOf(point) !== undefined);
    const x = scale(shown.map(costOf), left, width - margin);
    const y = scale(shown.map((point) => point.cycles), height - bottom, margin);
    svg.replaceChildren();
    for (const tick of y.ticks) {
      addShape(svg, "path", { d: `M${left} ${y.at(tick)}H${width - margin}`, stroke: "#e3e7ed" });
      addShape(svg, "text", { x: left - 10, y: y.at(tick) + 4, "text-anchor": "end" }, withCommas(tick));
    }
    for (const tick of x.ticks) {
      addShape(svg, "text", { x: x.at(tick), y: height - 24, "text-anchor": "middle" }, withCommas(tick));
    }
    addShape(svg, "text", { x: left - 10, y: 12, "text-anchor": "end" }, "cycles");
    addShape(svg, "text", { x: (left + width) / 2, y: height - 4, "text-anchor": "middle" }, cost);

    for (const point of shown.sort((a, b) => a.front - b.front)) {
      const text = `${withCommas(point.cycles)} cycles: ${point.command}`;
      const dot = addShape(svg, "circle", {
        cx: x.at(costOf(point)), cy: y.at(point.cycles), r: 6, class: point.front ? "front" : "",
      });
      addShape(dot, "title", {}, text);
      dot.onclick = () => {
        svg.querySelector(".chosen")?.classList.remove("chosen");
        dot.classList.add("chosen");
        caption.textContent = text;
      };
    }
  }

  for (const scheme of new Set(allPoints.map((point) => point.scheme))) {
    const points = allPoints.filter((point) => point.scheme === scheme && point.cycles !== null);
    if (points.length === 0) continue;
    const areas = points.some((point) => point.area) ? ["luts", "flip_flops", "dsps", "block_rams"] : [];
    const choice = addElement(addElement(figure, "h2", { textContent: `${scheme}: cycles against ` }), "select");
    for (const cost of [...areas, ...Object.keys(points[0].parameters)]) {
      addElement(choice, "option", { textContent: cost });
    }
    const svg = addShape(figure, "svg", { viewBox: `0 0 ${width} ${height}` });
    const caption = addElement(figure, "figcaption");
    choice.onchange = () => plot(svg, caption, points, choice.value);
    choice.onchange();
  }
});
