// Curves over the generations, and the parts of a Vega specification that several plots share.
"use strict";

const GREY = "#c4c9ce";
const MOST_GREY_POINTS = 6000;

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
    scales: [{ name: "colour", type: "ordinal", domain: groups.map(labelOf), range: groups.map((g) => colours.get(g)) }],
    legends: [{ [paint]: "colour", symbolType, symbolStrokeWidth: 2.5, orient: "bottom", direction: "vertical", columns }],
  };
}

/**
 * Cells of { x, y, value }, where x and y are indices. Viridis reads the same in grey and to the colour-blind, and
 * its bright end is the better one.
 */
function heatMapSpec(cells, x, y, title, maximise) {
  const side = (along, most) => Math.min(most, (along.title ? 84 : 40) * along.count);
  const [width, height] = [side(x, 400), side(y, 340)];
  const colour = linearScale("colour", cells.map((cell) => cell.value), { scheme: "viridis" }, { reverse: !maximise, nice: false });
  const [low, high] = colour.domain;
  const values = cells.map((cell) => ({
    ...cell, x2: cell.x + 1, y2: cell.y + 1, xMiddle: cell.x + 0.5, yMiddle: cell.y + 0.5,
    text: formatNumber(cell.value, 3),
    ink: (cell.value - low) / (high - low) > 0.5 === maximise ? "black" : "white",
  }));
  const hasRoom = width / x.count >= 40 && height / y.count >= 16;
  const tickMinStep = cells.every((cell) => Number.isInteger(cell.value)) ? 1 : undefined;
  const sides = [["x", x, "width", "bottom"], ["y", y, "height", "left"]];
  return {
    width, height,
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
      .map(([name, along, , orient]) => axis(`${name} labels`, orient, along.title, { labelOverlap: true, tickCount: along.ticks })),
    legends: [{ fill: "colour", type: "gradient", title, titleOrient: "right", gradientLength: Math.max(height, 120), tickCount: 5, tickMinStep }],
    marks: [
      mark("rect", "cells", {
        x: field("x", "x"), x2: field("x", "x2"), y: field("y", "y"), y2: field("y", "y2"),
        fill: field("colour", "value"), stroke: field("colour", "value"), strokeWidth: { value: 0.5 },
      }),
      hasRoom &&
        mark("text", "cells", {
          x: field("x", "xMiddle"), y: field("y", "yMiddle"), text: { field: "text" }, fill: { field: "ink" },
          align: { value: "center" }, baseline: { value: "middle" },
        }),
    ].filter(Boolean),
  };
}

function curvePoints({ curves }, column) {
  const { median, low = median, high = median } = curves.columns[column];
  return curves.generations
    .map((x, n) => ({ x, y: median[n], low: low[n], high: high[n] }))
    .filter((point) => point.y !== null);
}

/** What the band or bar round a median is, for the numbers of seeds that these groups have. */
function intervalText(counts) {
  if (counts.every((count) => count < 2)) return "";
  if (counts.every((count) => count < 6)) return "their range (a 95% interval takes six seeds)";
  const interval = "a distribution-free 95% confidence interval";
  return counts.every((count) => count >= 6) ? interval : `${interval} (the range, with fewer than six seeds)`;
}

function curveFigure(panel, column, title, colours) {
  const others = panel.groups.filter((group) => !colours.has(group));
  const thinned = (points) => {
    const stride = Math.ceil(points.length / Math.max(MOST_GREY_POINTS / others.length, 8));
    return points.filter((_, n) => n % stride === 0 || n === points.length - 1);
  };
  const grey = others.flatMap((group) => [...thinned(curvePoints(group, column)), { x: 0, y: null }]);
  const lines = [...colours].map(([group, colour], n) => ({ name: `line ${n}`, colour, values: curvePoints(group, column) }));
  const points = lines.flatMap((line) => line.values);
  const position = { x: field("x", "x"), y: field("y", "y") };
  const legend = legendOf(colours, "stroke");
  const last = panel.groups.reduce((most, group) => Math.max(most, group.curves.generations.at(-1) ?? 0), 1);
  const spec = {
    width: 440, height: 250,
    data: [{ name: "grey", values: grey }, ...lines.map(({ name, values }) => ({ name, values }))],
    scales: [
      { name: "x", type: "linear", domain: [0, last > 100 ? Math.ceil(last + panel.groups[0].curves.window / 2) : last], range: "width" },
      linearScale("y", [...grey.map((p) => p.y), ...points.flatMap((p) => [p.low, p.high])], "height"),
      ...legend.scales,
    ],
    axes: [
      axis("x", "bottom", "Generation", { tickCount: Math.min(last, 6), format: ",d" }),
      axis("y", "left", title, { grid: true, minExtent: 44 }),
    ],
    legends: legend.legends,
    marks: [
      mark("line", "grey", { ...position, defined: { signal: "datum.y !== null" }, stroke: { value: GREY }, strokeWidth: { value: 0.7 } }),
      ...lines.map(({ name, colour }) =>
        mark("area", name, { x: position.x, y: field("y", "low"), y2: field("y", "high"), fill: { value: colour }, fillOpacity: { value: 0.16 } }),
      ),
      ...lines.map(({ name, colour, values }) =>
        values.length === 1
          ? mark("symbol", name, { ...position, fill: { value: colour } })
          : mark("line", name, { ...position, stroke: { value: colour }, strokeWidth: { value: 1.8 }, strokeJoin: { value: "round" } }),
      ),
    ],
  };
  const rows = () => [
    ["setting", "generation", "median", "low", "high"],
    ...panel.groups.flatMap((group) => curvePoints(group, column).map((p) => [labelOf(group), p.x, p.y, p.low, p.high])),
  ];
  const help = column < 3 ? `The ${title.toLowerCase()} in each generation.` : report.help[panel.scores[column - 2]];
  return figure(`${panel.species} ${title}`, spec, help ?? "", rows);
}

function curvesSection(panel, colours) {
  const { groups, scores, objective } = panel;
  const interval = intervalText(groups.map((group) => group.runs.length));
  const span = groups.reduce((most, { curves }) => Math.max(most, curves.window), 1);
  const whose = valuesText("evolution.metrics").replace("best", "best individual's");
  const notes = [
    interval ? `Lines are medians over the seeds, and bands are ${interval}.` : "Each line is one run.",
    `Scores are from the training episodes, and metrics are each generation's ${whose}.`,
    valuesText(`controllers.${panel.species}.team`).includes("mixed") && "In a mixed team, fitness is each agent's own.",
    groups.length > colours.size && "Grey lines are the other settings.",
    span > 1 && `After generation 0, each run is first averaged over windows of up to ${span} generations.`,
    groups.some((group) => group.runs.some((run) => ["target", "patience"].includes(run.status))) &&
      "A run that stopped early keeps its last values.",
  ];
  const titles = ["Best", "Mean", "Median"].map((which) => `${which} ${objective.name}`);
  return choices({ which: ["Of each population, the", ["best", "mean", "median"]] }, ({ which }) => [
    h("p", { className: "note" }, notes.filter(Boolean).join(" ")),
    h(
      "div",
      { className: "figures" },
      curveFigure(panel, which, titles[which], colours),
      scores.slice(1).map((name, n) => name !== objective.name && curveFigure(panel, 3 + n, name, colours)),
    ),
  ]);
}
