// Stacked bars on one scale. Each row is [name, {part: cycles}].
eachFigure("bars", (figure, rows) => {
  const names = [...new Set(rows.flatMap(([, parts]) => Object.keys(parts)))];
  const sum = (parts) => Object.values(parts).reduce((a, b) => a + b, 0);
  const longest = Math.max(1, ...rows.map(([, parts]) => sum(parts)));

  for (const [name, parts] of rows) {
    const row = addElement(figure, "div", { className: "row" });
    addElement(row, "span", { className: "name", textContent: name });
    const bar = addElement(row, "span", { className: "bar" });
    for (const [part, cycles] of Object.entries(parts)) {
      const piece = addElement(bar, "span", { title: `${part}: ${withCommas(cycles)} cycles` });
      piece.style.width = `${100 * cycles / longest}%`;
      piece.style.background = colour(names.indexOf(part));
    }
  }
  const legend = addElement(figure, "figcaption");
  names.forEach((name, index) => {
    addElement(legend, "span", { className: "key" }).style.background = colour(index);
    legend.append(name);
  });
});
