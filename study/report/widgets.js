// Figures that download as SVG, and tables that download as CSV.
"use strict";

Object.assign(
  vega("vega-dataflow").transforms,
  ...["vega-transforms", "vega-view-transforms", "vega-encode"].map(vega),
);

const report = readJson("data");
const MOST_ROWS = 500;
const FONT = "Helvetica, Arial, sans-serif";
const PLOT_STYLE = {
  background: "white",
  padding: 6,
  axis: {
    labelFont: FONT,
    titleFont: FONT,
    labelFontSize: 12,
    titleFontSize: 13,
    titleFontWeight: "normal",
    titlePadding: 8,
    domainColor: "#444",
    tickColor: "#444",
    gridColor: "#ececec",
    labelLimit: 340,
  },
  legend: {
    labelFont: FONT,
    titleFont: FONT,
    labelFontSize: 12,
    titleFontSize: 13,
    titleFontWeight: "normal",
    labelLimit: 440,
  },
  text: { font: FONT, fontSize: 11 },
};

/** Figures that are still being drawn. */
const drawing = new Set();

/** As csv_label in core/csv.cpp: text that a spreadsheet would run as a formula gets an apostrophe first. */
function csvCell(value) {
  let text = String(value ?? "");
  if (/^\s*[=+\-@]/.test(text) && Number.isNaN(Number(text))) text = `'${text}`;
  return /[,;"\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `rows` gives a list of lists, the header first. */
function csvButton(name, rows) {
  const text = () => rows().map((row) => `${row.map(csvCell).join(",")}\n`);
  return button("CSV", () => download(`${name}.csv`, new Blob(text(), { type: "text/csv" })));
}

function figure(name, spec, caption, rows) {
  // Vega looks labels up in plain objects, so one such as "constructor" gets an invisible character.
  const guard = (_, value) => (typeof value === "string" && value in Object.prototype ? `${value}\u2060` : value);
  const flow = vega("vega-parser").parse(JSON.parse(JSON.stringify(spec, guard)), PLOT_STYLE);
  const view = new (vega("vega-view").View)(flow, { renderer: "none" });
  const holder = h("div", { "data-figure": name });
  // The page shows the very text that it downloads. It is read as XML, in which Vega has escaped every label.
  const svg = view.toSVG().then((text) => {
    holder.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
    drawing.delete(svg);
    return text;
  });
  drawing.add(svg);
  const save = async () => download(`${name}.svg`, new Blob([await svg], { type: "image/svg+xml" }));
  return h(
    "figure",
    { className: spec.width > 600 ? "wide" : "" },
    holder,
    h("figcaption", null, caption, " ", h("span", null, button("SVG", save), " ", csvButton(name, rows))),
  );
}

/** Numbers are shown rounded, and downloaded in full. */
function table(name, header, rows, isMarked = () => false) {
  const isNumeric = header.map((_, n) => rows.some((row) => typeof row[n] === "number"));
  const cell = (tag, text, n) => h(tag, { className: isNumeric[n] ? "number" : "" }, text);
  const shown = (value, n) => (isNumeric[n] && !Number.isInteger(value) ? formatNumber(value) : String(value ?? ""));
  const line = (row) =>
    h(
      "tr",
      { className: isMarked(row) ? "marked" : "" },
      row.map((v, n) => cell("td", shown(v, n), n)),
    );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      header.map((text, n) => cell("th", text, n)),
    ),
  );
  const cut = rows.length > MOST_ROWS && `The first ${MOST_ROWS} of ${counted(rows.length, "row")}; the file has all.`;
  return h(
    "div",
    { "data-table": name },
    h("div", { className: "scroll" }, h("table", null, head, h("tbody", null, rows.slice(0, MOST_ROWS).map(line)))),
    h(
      "div",
      { className: "controls" },
      csvButton(name, () => [header, ...rows]),
      cut,
    ),
  );
}

/**
 * Menus, and what `build` makes of their choices, which is made again when one changes.
 * `menus` has, by key, a label, the choices' names and optionally the first choice; `build` takes an index by key.
 */
function choices(menus, build) {
  const chosen = Object.fromEntries(Object.entries(menus).map(([key, [, , first]]) => [key, first ?? 0]));
  const body = h("div");
  const refresh = () => body.replaceChildren(...[build(chosen)].flat().filter(Boolean));
  const controls = Object.entries(menus).map(([key, [label, names]]) =>
    menu(label, names, (n) => refresh((chosen[key] = n)), chosen[key]),
  );
  refresh();
  return Object.assign(h("div", null, h("div", { className: "controls" }, controls), body), { refresh });
}

/** A key less its section, unless that would make two alike. */
function shortKey(key) {
  const short = (whole) => whole.slice(whole.indexOf(".") + 1);
  return report.keys.some((other) => other !== key && short(other) === short(key)) ? key : short(key);
}

/** A case's name or the swept values. SVG has no way to hold a control character. */
function labelOf({ setting }) {
  const { name, values } = report.settings[setting];
  const swept = report.keys.filter((key) => key in values).map((key) => `${shortKey(key)} ${values[key]}`);
  return (name || swept.join(", ") || "All runs").replace(/\p{Cc}/gu, " ");
}

const goalText = ({ name, maximise }) => `${name} (${maximise ? "higher" : "lower"} is better)`;
