// What a run keeps beside its champion: a Pareto front, or a MAP-Elites grid.
"use strict";

function omissionNote(groups, key, file) {
  const omitted = groups.filter((group) => group[key] === null).length;
  return (
    omitted > 0 &&
    h("p", { className: "note" }, `For want of space, ${counted(omitted, "setting")} are only in ${file}.`)
  );
}

/** A front's member is whether it is dominated, and then its score on each of the group's objectives. */
function frontFigure(panel, groups, [x, y], colours) {
  const shown = new Map(groups.filter((group) => colours.has(group)).map((group) => [group, colours.get(group)]));
  if (shown.size === 0) shown.set(groups[0], "#8a939c");
  const fronts = [...shown].flatMap(([group, colour]) => {
    const [across, up] = [x, y].map(({ name }) => 1 + group.objectives.findIndex((own) => own.name === name));
    return group.fronts.map((members, run) =>
      members
        .map((member) => ({ x: member[across], y: member[up], dominated: member[0], colour, group, run }))
        .filter((point) => across > 0 && up > 0 && point.x !== null && point.y !== null)
        .sort((a, b) => a.x - b.x),
    );
  });
  const points = fronts.flat();
  const position = { x: field("x", "x"), y: field("y", "y") };
  const legend = legendOf(shown, "circle");
  // With more objectives than axes, a front is no line.
  const lines = [...shown]
    .filter(([group]) => group.objectives.length === 2)
    .map(([group, colour], n) => ({
      name: `line ${n}`,
      colour,
      values: fronts.flatMap((front) => [
        ...front.filter((p) => p.group === group && !p.dominated).map(({ x, y }) => ({ x, y })),
        { y: null },
      ]),
    }));
  const spec = {
    width: 430,
    height: 340,
    data: [
      {
        name: "points",
        values: points.map(({ x, y, colour, dominated }) => ({ x, y, colour, fill: dominated ? 0 : 0.8 })),
      },
      ...lines.map(({ name, values }) => ({ name, values })),
    ],
    scales: [
      linearScale(
        "x",
        points.map((point) => point.x),
        "width",
        { padding: 8 },
      ),
      linearScale(
        "y",
        points.map((point) => point.y),
        "height",
        { padding: 8 },
      ),
      ...legend.scales,
    ],
    axes: [axis("x", "bottom", goalText(x), { grid: true }), axis("y", "left", goalText(y), { grid: true })],
    legends: legend.legends,
    marks: [
      ...lines.map(({ name, colour }) =>
        mark("line", name, {
          ...position,
          defined: { signal: "datum.y !== null" },
          interpolate: { value: x.maximise ? "step-before" : "step-after" },
          stroke: { value: colour },
          strokeOpacity: { value: 0.4 },
          strokeWidth: { value: 1 },
        }),
      ),
      mark("symbol", "points", {
        ...position,
        size: { value: 24 },
        stroke: { field: "colour" },
        strokeWidth: { value: 0.7 },
        fill: { field: "colour" },
        fillOpacity: { field: "fill" },
      }),
    ],
  };
  const rows = () => [
    ["setting", "run", "dominated", x.name, y.name],
    ...points.map((p) => [labelOf(p.group), p.group.runs[p.run].id, p.dominated, p.x, p.y]),
  ];
  const caption =
    "Each run's final front, scored on the test episodes. A hollow point is dominated there by another of its front.";
  return figure(`${panel.species} Pareto fronts`, spec, caption, rows);
}

function frontsSection(panel, colours) {
  const groups = panel.groups.filter((group) => group.fronts);
  if (groups.length === 0) return null;
  const objectives = [...new Map(groups.flatMap((group) => group.objectives.map((one) => [one.name, one]))).values()];
  const pairs = objectives.flatMap((x, n) => objectives.slice(n + 1).map((y) => [x, y]));
  if (pairs.length === 0) return null;
  return choices({ pair: ["Objectives", pairs.map(([x, y]) => `${x.name} and ${y.name}`)] }, ({ pair }) => [
    frontFigure(panel, groups, pairs[pair], colours),
    omissionNote(panel.groups, "fronts", "pareto.csv"),
  ]);
}

/** A map is the grid seen along two descriptors. Each cell is x, y, the seeds that filled it, and their median. */
function elitesFigures(panel, group, map) {
  const [x, y] = [0, 1].map((n) => group.descriptors[map.descriptors[n]]);
  const side = (descriptor) =>
    descriptor
      ? {
          title: descriptor.name,
          count: descriptor.cells,
          ticks: 5,
          scale: { type: "linear", domain: [descriptor.min, descriptor.max] },
        }
      : { count: 1, scale: { type: "linear", domain: [0, 1] } };
  const plot = (name, column, title, maximise, caption) => {
    const cells = map.cells.map((cell) => ({ x: cell[0], y: cell[1], value: cell[column] }));
    const rows = () => [
      [`cell_${x.name}`, `cell_${y?.name ?? "none"}`, title],
      ...cells.map((c) => [c.x, c.y, c.value]),
    ];
    return figure(`${panel.species} ${name}`, heatMapSpec(cells, side(x), side(y), title, maximise), caption, rows);
  };
  const { count, median } = group.coverage;
  const others = group.descriptors.length > 2 ? ", the best over the other descriptors" : "";
  const caption =
    `Each cell's elite on the test episodes${others}${count > 1 ? ": the median of the seeds that filled it" : ""}. ` +
    `White cells are empty. The ${count > 1 ? "median " : ""}run filled ` +
    `${formatNumber(100 * median, 3)}% of its grid.`;
  return h(
    "div",
    { className: "figures" },
    plot("MAP-Elites grid", 3, panel.objective.name, panel.objective.maximise, caption),
    count > 1 && plot("MAP-Elites coverage", 2, "Seeds", true, `How many of the ${count} seeds filled each cell.`),
  );
}

function elitesSection(panel) {
  const groups = panel.groups.filter((group) => group.maps);
  if (groups.length === 0) return null;
  return choices({ setting: ["Setting", groups.map(labelOf)] }, ({ setting }) => {
    const group = groups[setting];
    const names = group.maps.map((map) => map.descriptors.map((n) => group.descriptors[n].name).join(" and "));
    return [
      choices({ map: ["Descriptors", names] }, ({ map }) => elitesFigures(panel, group, group.maps[map])),
      omissionNote(panel.groups, "maps", "elites.csv"),
    ];
  });
}
