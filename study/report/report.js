// Puts the report together. A panel is the results of one species under one objective; a group is one setting's runs.
"use strict";

const FIRST_COLOURS = 4;
const contents = h("nav");

function section(title, ...parts) {
  if (!parts.flat().some(Boolean)) return null;
  const id = `section-${contents.children.length}`;
  contents.append(h("a", { href: `#${id}` }, title));
  return h("section", { id }, h("h2", null, title), parts.flat());
}

/** Best first, by the median held-out score. Settings that have none come last. */
function ranked({ groups, objective }) {
  const merit = (group) =>
    group.summaries[0].count > 0 ? group.summaries[0].median * (objective.maximise ? 1 : -1) : -Number.MAX_VALUE;
  return groups.toSorted((a, b) => merit(b) - merit(a));
}

/** Every setting has a colour if there are enough; or else the best, the worst and some evenly between them. */
function firstColours(panel) {
  const order = ranked(panel);
  const spread = Array.from(
    { length: FIRST_COLOURS },
    (_, n) => order[Math.round((n * (order.length - 1)) / (FIRST_COLOURS - 1))],
  );
  return new Map((order.length <= palette.length ? panel.groups : spread).map((group, n) => [group, palette[n]]));
}

function colourPicker(panel, colours, refresh) {
  const boxes = ranked(panel)
    .slice(0, MOST_ROWS)
    .map((group) => {
      const box = h("input", { type: "checkbox", checked: colours.has(group) });
      box.onchange = () => {
        if (!colours.delete(group))
          colours.set(
            group,
            palette.find((colour) => ![...colours.values()].includes(colour)),
          );
        limit();
        refresh();
      };
      return h("label", null, box, ` ${labelOf(group)}`);
    });
  const limit = () =>
    boxes.forEach(({ control }) => (control.disabled = !control.checked && colours.size === palette.length));
  const summary = h("summary", null, `Choose up to ${palette.length} settings to colour (listed best first)`);
  return panel.groups.length > 1 && h("details", null, summary, h("div", { className: "picker" }, boxes));
}

function panelSections(panel) {
  const colours = firstColours(panel);
  const isTwin = report.panels.some((other) => other !== panel && other.species === panel.species);
  const whose = report.panels.length === 1 ? "" : `: ${panel.species}${isTwin ? `, ${goalText(panel.objective)}` : ""}`;
  const curves = panel.groups.some((group) => group.curves.generations.length > 0) && curvesSection(panel, colours);
  const scores = scoresSection(panel, colours);
  const fronts = frontsSection(panel, colours);
  const refresh = () => [curves, scores, fronts].forEach((part) => part?.refresh?.());
  return [
    section(`Evolution${whose}`, curves && colourPicker(panel, colours, refresh), curves),
    section(`Held-out scores${whose}`, scores),
    section(`Pareto fronts${whose}`, fronts),
    section(`MAP-Elites${whose}`, elitesSection(panel)),
  ];
}

function episodesSection() {
  const { episodes } = report;
  if (episodes.length === 0) return null;
  return choices({ shown: ["Setting", episodes.map(labelOf)] }, ({ shown }) => {
    const { run } = episodes[shown];
    const [early, final] = [episodes[shown].early, episodes[shown].final].map((text) => JSON.parse(text));
    const player = new Player([early, final]);
    player.set({ time: player.last });
    const median = report.seeds.length > 1 && " That run's held-out score is the median of its setting's.";
    const note = [
      final.caption,
      median,
      " The metrics are in grey for generation 0, and in blue for the champion. For any run, at full detail: ",
      h("code", null, `shoal replay DIR --run ${run}`),
    ];
    return [player.element, h("p", { className: "note" }, note)];
  });
}

function warnings() {
  const runs = report.panels.flatMap((panel) => panel.groups.flatMap((group) => group.runs));
  const count = (status) => new Set(runs.filter((run) => run.status === status).map((run) => run.id)).size;
  const [unfinished, failed] = ["unfinished", "failed"].map(count);
  const total = counted(report.settings.length * report.seeds.length, "run");
  return [
    unfinished > 0 &&
      `This study is unfinished: ${unfinished} of ${total} have no champion yet. ` +
        "Their curves go as far as they have got.",
    failed > 0 && `${failed} of ${total} failed for want of a valid fitness, and have no held-out score.`,
    !report.invocations.every((one) => one.exact) &&
      "Some of the work was done on a device that is not exact, so other devices may not repeat it.",
  ].map((text) => text && h("p", { className: "warning" }, text));
}

const studySize = `${counted(report.settings.length, "setting")} × ${counted(report.seeds.length, "seed")}`;
const subtitle = `${report.model}: ${studySize}. ${report.description}`;
const parts = [
  h("header", null, h("h1", null, report.title), h("p", null, subtitle), contents),
  ...warnings(),
  section("Before and after", episodesSection()),
  ...report.panels.flatMap(panelSections),
  section("Methods", methodsSection()),
];
document.title = `${report.title} · Shoal`;
document.querySelector("main").append(...parts.filter(Boolean));
Promise.all(drawing).then(() => (document.body.dataset.ready = Math.round(performance.now())));
