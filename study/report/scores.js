// The champions' scores on the test episodes: every seed, a heat map over two swept keys, and the tables.
"use strict";

const MOST_STRIPS = 60;

const scoreName = (panel, score) => (score === 0 ? panel.objective.name : panel.scores[score]);
const scoreTitle = (panel, score) => `Held-out ${score === 0 ? goalText(panel.objective) : panel.scores[score]}`;
const scoredRuns = (group, score) => group.runs.filter((run) => (run.scores[score] ?? null) !== null);

/** A row for each setting while their names fit, and beyond that a numbered column. */
function seedsFigure(panel, score, colours) {
  const { groups } = panel;
  const isNamed = groups.length <= MOST_STRIPS;
  const [along, across] = isNamed ? ["x", "y"] : ["y", "x"];
  const band = Math.max(Math.min(44, 760 / groups.length), 17);
  const seeds = groups.flatMap((group, n) =>
    scoredRuns(group, score).map((run, i, all) => ({
      at: n + 1 + (0.5 * (i + 0.5)) / all.length - 0.25,
      value: run.scores[score],
      colour: colours.get(group) ?? "#8a939c",
    })),
  );
  const middles = groups
    .map((group, n) => ({ ...group.summaries[score], at: n + 1, from: n + 0.64, to: n + 1.36 }))
    .filter((middle) => middle.count > 1);
  const length = isNamed ? band * groups.length : 900;
  const ink = { stroke: { value: "#1c2126" } };
  const spec = {
    [isNamed ? "height" : "width"]: length,
    [isNamed ? "width" : "height"]: isNamed ? 330 : 300,
    data: [
      { name: "seeds", values: seeds },
      { name: "middles", values: middles },
    ],
    scales: [
      linearScale(
        "value",
        seeds.map((seed) => seed.value),
        isNamed ? "width" : "height",
        { padding: 8 },
      ),
      { name: "at", type: "linear", domain: [0.5, groups.length + 0.5], range: [0, length], zero: false },
      { name: "names", type: "band", domain: groups.map(labelOf), range: [0, length] },
    ],
    axes: [
      axis("value", isNamed ? "bottom" : "left", scoreTitle(panel, score), { grid: true }),
      isNamed ? { scale: "names", orient: "left" } : axis("at", "bottom", "Setting, by its row in the table"),
    ],
    marks: [
      mark("symbol", "seeds", {
        [along]: field("value", "value"),
        [across]: field("at", "at"),
        fill: { field: "colour" },
        fillOpacity: { value: 0.7 },
        size: { value: isNamed ? Math.min(1.6 * band, 56) : 16 },
      }),
      mark("rule", "middles", {
        [along]: field("value", "low"),
        [`${along}2`]: field("value", "high"),
        [across]: field("at", "at"),
        ...ink,
      }),
      mark("rule", "middles", {
        [along]: field("value", "median"),
        [across]: field("at", "from"),
        [`${across}2`]: field("at", "to"),
        ...ink,
        strokeWidth: { value: 2 },
      }),
    ],
  };
  const interval = intervalText(groups.map((group) => group.summaries[score].count));
  const caption =
    "A dot is one seed's champion." + (interval && ` The bar is the median of the seeds, and the line is ${interval}.`);
  const rows = () => [
    ["setting", "run", "seed", scoreName(panel, score)],
    ...groups.flatMap((group) =>
      scoredRuns(group, score).map((run) => [labelOf(group), run.id, run.seed, run.scores[score]]),
    ),
  ];
  return figure(`${panel.species} held-out ${scoreName(panel, score)}`, spec, caption, rows);
}

/** Two swept keys at a time, with a menu for the value of each other. */
function heatMapSection(panel, score) {
  const cellOf = (group, key) => report.settings[group.setting].values[report.keys[key]] ?? "not set";
  const valuesOf = (key) => {
    const values = [...new Set(panel.groups.map((group) => cellOf(group, key)))];
    return values.every((value) => Number.isFinite(Number(value))) ? values.sort((a, b) => a - b) : values;
  };
  const keys = report.keys
    .map((name, key) => ({ name, key, values: valuesOf(key) }))
    .filter(({ values }) => values.length > 1);
  if (report.has_cases || keys.length < 2) return null;
  const pairs = keys.flatMap((x, n) => keys.slice(n + 1).map((y) => [x, y]));
  return choices({ pair: ["Heat map of", pairs.map(([x, y]) => `${x.name} and ${y.name}`)] }, ({ pair }) => {
    const [x, y] = pairs[pair].toSorted((a, b) => (a.values.length > 11) - (b.values.length > 11));
    const fixed = keys.filter((key) => key !== x && key !== y);
    return choices(
      Object.fromEntries(fixed.map(({ name, key, values }) => [key, [`With ${name}`, values]])),
      (chosen) => {
        const cells = panel.groups
          .filter((group) => group.summaries[score].count > 0)
          .filter((group) => fixed.every(({ key, values }) => cellOf(group, key) === values[chosen[key]]))
          .map((group) => ({
            x: x.values.indexOf(cellOf(group, x.key)),
            y: y.values.indexOf(cellOf(group, y.key)),
            value: group.summaries[score].median,
          }));
        const side = ({ name, values }) => ({
          title: shortKey(name),
          count: values.length,
          scale: { type: "band", domain: values },
        });
        const name = scoreName(panel, score);
        const spec = heatMapSpec(cells, side(x), side(y), `Held-out ${name}`, score > 0 || panel.objective.maximise);
        const held = fixed.map(({ name, key, values }) => `, with ${name} = ${values[chosen[key]]}`).join("");
        const rows = () => [[x.name, y.name, name], ...cells.map((c) => [x.values[c.x], y.values[c.y], c.value])];
        return figure(`${panel.species} heat map of ${name}`, spec, `The median over the seeds${held}.`, rows);
      },
    );
  });
}

function runsTable(panel) {
  const rows = panel.groups.flatMap((group) =>
    group.runs.map((run) => [
      labelOf(group),
      run.id,
      run.seed,
      ...panel.scores.map((_, n) => run.scores[n]),
      run.generations,
      run.status,
    ]),
  );
  return table(`${panel.species} runs`, ["Setting", "Run", "Seed", ...panel.scores, "Generations", "Status"], rows);
}

function scoreTables(panel, score) {
  const summaries = panel.groups.map((group) => {
    const { count, median, low, high, coverage, mean, deviation } = group.summaries[score];
    return [labelOf(group), count, median, low, high, coverage, mean, deviation];
  });
  const everyRun = h("details", null, h("summary", null, "Every run"));
  everyRun.addEventListener("toggle", () => everyRun.append(runsTable(panel)), { once: true });
  return [
    table(
      `${panel.species} summary of ${scoreName(panel, score)}`,
      ["Setting", "Seeds", "Median", "Interval from", "Interval to", "Its coverage", "Mean", "Standard deviation"],
      summaries,
    ),
    everyRun,
  ];
}

function scoresSection(panel, colours) {
  if (panel.groups.every((group) => group.summaries[0].count === 0)) return null;
  const hasSeeds = report.seeds.length > 1;
  if (!hasSeeds && panel.groups.length === 1) return runsTable(panel);
  return choices({ score: ["Score", panel.scores.map((_, n) => scoreName(panel, n))] }, ({ score }) => [
    h("div", { className: "figures" }, seedsFigure(panel, score, colours), heatMapSection(panel, score)),
    ...(hasSeeds
      ? [...scoreTables(panel, score), ...comparisonSection(panel, score)]
      : [
          runsTable(panel),
          h("p", { className: "warning" }, "With one seed, no test can tell settings apart from luck."),
        ]),
  ]);
}
