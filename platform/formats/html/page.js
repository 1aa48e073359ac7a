"use strict";

// Calls draw(figure, data) for each figure of this kind.
function eachFigure(kind, draw) {
  for (const figure of document.querySelectorAll(`figure.${kind}`)) {
    draw(figure, JSON.parse(figure.firstElementChild.textContent));
  }
}

function addElement(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Steps of the golden angle keep neighbours apart.
const colour = (index, lightness = 52) => `hsl(${(210 + index * 137.5) % 360} 55% ${lightness}%)`;
const withCommas = (number) => Math.round(number).toLocaleString("en-US");
