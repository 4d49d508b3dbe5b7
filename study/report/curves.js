// Fitness and metrics over the generations.
"use strict";

const GREY = "#c4c9ce";
const MOST_GREY_POINTS = 6000;

function curvePoints({ curves }, column) {
  const { median, low = median, high = median } = curves.columns[column];
  return curves.generations
    .map((x, n) => ({ x, y: median[n], low: low[n], high: high[n] }))
    .filter((point) => point.y !== null);
}

function curveFigure(panel, column, title, colours) {
  const others = panel.groups.filter((group) => !colours.has(group));
  const thinned = (points) => {
    const stride = Math.ceil(points.length / Math.max(MOST_GREY_POINTS / others.length, 8));
    return points.filter((_, n) => n % stride === 0 || n === points.length - 1);
  };
  const grey = others.flatMap((group) => [...thinned(curvePoints(group, column)), { x: 0, y: null }]);
  const lines = [...colours].map(([group, colour], n) => ({
    name: `line ${n}`,
    colour,
    values: curvePoints(group, column),
  }));
  const points = lines.flatMap((line) => line.values);
  const position = { x: field("x", "x"), y: field("y", "y") };
  const legend = legendOf(colours, "stroke");
  const last = panel.groups.reduce((most, group) => Math.max(most, group.curves.generations.at(-1) ?? 0), 1);
  const spec = {
    width: 440,
    height: 250,
    data: [{ name: "grey", values: grey }, ...lines.map(({ name, values }) => ({ name, values }))],
    scales: [
      {
        name: "x",
        type: "linear",
        domain: [0, last > 100 ? Math.ceil(last + panel.groups[0].curves.window / 2) : last],
        range: "width",
      },
      linearScale("y", [...grey.map((p) => p.y), ...points.flatMap((p) => [p.low, p.high])], "height"),
      ...legend.scales,
    ],
    axes: [
      axis("x", "bottom", "Generation", { tickCount: Math.min(last, 6), format: ",d" }),
      axis("y", "left", title, { grid: true, minExtent: 44 }),
    ],
    legends: legend.legends,
    marks: [
      mark("line", "grey", {
        ...position,
        defined: { signal: "datum.y !== null" },
        stroke: { value: GREY },
        strokeWidth: { value: 0.7 },
      }),
      ...lines.map(({ name, colour }) =>
        mark("area", name, {
          x: position.x,
          y: field("y", "low"),
          y2: field("y", "high"),
          fill: { value: colour },
          fillOpacity: { value: 0.16 },
        }),
      ),
      ...lines.map(({ name, colour, values }) =>
        values.length === 1
          ? mark("symbol", name, { ...position, fill: { value: colour } })
          : mark("line", name, {
              ...position,
              stroke: { value: colour },
              strokeWidth: { value: 1.8 },
              strokeJoin: { value: "round" },
            }),
      ),
    ],
  };
  const rows = () => [
    ["setting", "generation", "median", "low", "high"],
    ...panel.groups.flatMap((group) =>
      curvePoints(group, column).map((p) => [labelOf(group), p.x, p.y, p.low, p.high]),
    ),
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
    valuesText(`controllers.${panel.species}.team`).includes("mixed") &&
      "In a mixed team, fitness is each agent's own.",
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
