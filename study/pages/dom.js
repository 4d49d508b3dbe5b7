// What both pages use. Strings become text nodes and never markup, so no label can change a page.
"use strict";

const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
const cssColour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;
const palette = readJson("palette").map(cssColour);

/** An element. A property with a hyphen is set as an attribute. Falsy children are left out. */
function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const button = (text, onclick) => h("button", { type: "button", onclick }, text);
const swatch = (colour) => h("span", { className: "swatch", style: `background: ${colour}` });

/** A labelled menu. `onchange` takes the index of the choice. */
function menu(label, choices, onchange, chosen = 0) {
  const options = choices.map((choice, n) => h("option", { selected: n === chosen }, choice));
  const select = h("select", { onchange: () => onchange(select.selectedIndex) }, options);
  return h("label", { hidden: choices.length < 2 }, `${label} `, select);
}

function formatNumber(value, digits = 4) {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(digits - 1);
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name.replace(/[^\p{L}\p{N}.]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
