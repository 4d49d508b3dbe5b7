// The parts of a Vega specification that several plots share.
"use strict";

const field = (scale, name) => ({ scale, field: name });
const mark = (type, data, enter) => ({ type, from: { data }, encode: { enter } });
const axis = (scale, orient, title, more) => ({ scale, orient, title, tickCount: 6, labelFlush: false, ...more });

function linearScale(name, values, range, more) {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b), known[0] ?? 0));
  const pad = low === high ? Math.abs(low) / 10 || 1 : 0;
  return { name, type: "linear", domain: [low - pad, high + pad], range, nice: true, zero: false, ...more };
}

/** `colours` maps each chosen group to its colour. */
function legendOf(colours, symbolType) {
  if (report.settings.length === 1 || colours.size === 0) return { scales: [], legends: [] };
  const groups = [...colours.keys()].sort((a, b) => a.setting - b.setting);
  const paint = symbolType === "stroke" ? "stroke" : "fill";
  const columns = groups.every((group) => labelOf(group).length < 26) ? 2 : 1;
  return {
    scales: [
      { name: "colour", type: "ordinal", domain: groups.map(labelOf), range: groups.map((g) => colours.get(g)) },
    ],
    legends: [
      { [paint]: "colour", symbolType, symbolStrokeWidth: 2.5, orient: "bottom", direction: "vertical", columns },
    ],
  };
}

/**
 * Cells of { x, y, value }, where x and y are indices. Viridis reads the same in grey and to the colour-blind, and
 * its bright end is the better one.
 */
function heatMapSpec(cells, x, y, title, maximise) {
  const side = (along, most) => Math.min(most, (along.title ? 84 : 40) * along.count);
  const [width, height] = [side(x, 400), side(y, 340)];
  const colour = linearScale(
    "colour",
    cells.map((cell) => cell.value),
    { scheme: "viridis" },
    { reverse: !maximise, nice: false },
  );
  const [low, high] = colour.domain;
  // The largest gets three significant figures, and the others as many decimals.
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(Math.max(-low, high))), 0), 20);
  const isWhole = cells.every((cell) => Number.isInteger(cell.value));
  const values = cells.map((cell) => ({
    ...cell,
    x2: cell.x + 1,
    y2: cell.y + 1,
    xMiddle: cell.x + 0.5,
    yMiddle: cell.y + 0.5,
    text: cell.value?.toFixed(isWhole ? 0 : decimals) ?? "–",
    ink: (cell.value - low) / (high - low) > 0.5 === maximise ? "black" : "white",
  }));
  const hasRoom = height / y.count >= 16 && values.every(({ text }) => 6.2 * text.length <= width / x.count);
  const tickMinStep = isWhole ? 1 : undefined;
  const sides = [
    ["x", x, "width", "bottom"],
    ["y", y, "height", "left"],
  ];
  return {
    width,
    height,
    data: [{ name: "cells", values }],
    scales: [
      colour,
      ...sides.flatMap(([name, along, range]) => [
        { name, type: "linear", domain: [0, along.count], range },
        { name: `${name} labels`, range: name === "x" ? [0, width] : [height, 0], zero: false, ...along.scale },
      ]),
    ],
    axes: sides
      .filter(([, along]) => along.title)
      .map(([name, along, , orient]) =>
        axis(`${name} labels`, orient, along.title, { labelOverlap: true, tickCount: along.ticks }),
      ),
    legends: [
      {
        fill: "colour",
        type: "gradient",
        title,
        titleOrient: "right",
        gradientLength: Math.max(height, 120),
        tickCount: 5,
        tickMinStep,
      },
    ],
    marks: [
      mark("rect", "cells", {
        x: field("x", "x"),
        x2: field("x", "x2"),
        y: field("y", "y"),
        y2: field("y", "y2"),
        fill: field("colour", "value"),
        stroke: field("colour", "value"),
        strokeWidth: { value: 0.5 },
      }),
      hasRoom &&
        mark("text", "cells", {
          x: field("x", "xMiddle"),
          y: field("y", "yMiddle"),
          text: { field: "text" },
          fill: { field: "ink" },
          align: { value: "center" },
          baseline: { value: "middle" },
        }),
    ].filter(Boolean),
  };
}

/** What the band or bar round a median is, for the numbers of seeds that these groups have. */
function intervalText(counts) {
  if (counts.every((count) => count < 2)) return "";
  if (counts.every((count) => count < 6)) return "their range (a 95% interval takes six seeds)";
  const interval = "a distribution-free 95% confidence interval";
  return counts.every((count) => count >= 6) ? interval : `${interval} (the range, with fewer than six seeds)`;
}
