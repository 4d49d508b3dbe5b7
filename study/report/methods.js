// A paragraph for a paper's methods, and the exact settings.
"use strict";

const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Every value that a key takes, such as "8 or 16"; empty if no setting has it. */
function valuesText(key) {
  const values = key in report.shared ? [report.shared[key]] : report.settings.map((setting) => setting.values[key]);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(new Set(values.filter(Boolean)));
}

const allKeys = [...new Set([report.shared, ...report.settings.map((one) => one.values)].flatMap(Object.keys))].sort();

const bracketed = (text) => (text ? ` (${text})` : "");

/** Those of the values under a prefix that are not off, as "name = value". */
function assignments(values, prefix, except = []) {
  return Object.entries(values)
    .filter(([key, value]) => key.startsWith(prefix) && value !== "off")
    .map(([key, value]) => [prefix ? key.slice(prefix.length) : key.replace(/^(params|evolution)\./, ""), value])
    .filter(([name]) => !except.includes(name.split(".")[0]))
    .map((pair) => pair.join(" = "))
    .join(", ");
}

/** In a grid, the keys that are not swept but follow from one that is, as an optimiser's defaults do. */
function consequences() {
  let open = allKeys.filter((key) => !(key in report.shared) && !report.keys.includes(key));
  const sentences = report.keys.flatMap((swept) => {
    const firsts = new Map(report.settings.toReversed().map(({ values }) => [values[swept], values]));
    const follows = (key) => report.settings.every(({ values }) => values[key] === firsts.get(values[swept])[key]);
    const own = open.filter(follows);
    open = open.filter((key) => !own.includes(key));
    return [...firsts].toReversed().map(([value, values]) => {
      const text = assignments(
        Object.fromEntries(own.filter((key) => key in values).map((key) => [key, values[key]])),
        "",
      );
      return text && `With ${swept} = ${value}: ${text}.`;
    });
  });
  const rest = assignments(Object.fromEntries(open.map((key) => [key, valuesText(key)])), "");
  return [...sentences, rest && `Where they applied: ${rest}.`];
}

function designText() {
  const { seeds, settings, keys } = report;
  const isCounted = seeds.length > 2 && seeds.at(-1) - seeds[0] === seeds.length - 1;
  const which = isCounted ? `${seeds[0]} to ${seeds.at(-1)}` : listed(seeds.map(String));
  const runs = `${counted(seeds.length, "seed")} (${which})`;
  if (settings.length === 1) return [`Evolution was run with ${runs}.`];
  const swept = keys.filter((key) => !(key in report.shared));
  const design = report.has_cases
    ? listed(settings.map(({ name, values }) => `“${name}”${bracketed(assignments(values, ""))}`))
    : `${swept.length > 1 ? "every combination of " : ""}${listed(swept.map((key) => `${key} = ${valuesText(key)}`))}`;
  return [
    `We compared ${counted(settings.length, "setting")}: ${design}.`,
    ...(report.has_cases ? [] : consequences()),
    `Each setting was run with the same ${runs}.`,
  ];
}

function evolutionText() {
  const { shared } = report;
  const inWords = ["algorithm", "generations", "episodes", "aggregate", "metrics", "objectives"];
  if (new Set(report.panels.map((panel) => panel.species)).size === 1) inWords.push("opponents");
  // With several controllers, each has its own optimiser's keys.
  const optimiser = (prefix) => {
    const algorithm = valuesText(`${prefix}algorithm`);
    return `${algorithm && ` by the algorithm ${algorithm}`}${bracketed(assignments(shared, prefix, inWords))}`;
  };
  const aim = (panel) => {
    const objectives = panel.groups.flatMap((group) => group.objectives);
    const aims = new Set(objectives.map(({ name, maximise }) => `${maximise ? "maximise" : "minimise"} ${name}`));
    return `the ${panel.species} controller to ${listed(aims)}${optimiser(`controllers.${panel.species}.evolution.`)}`;
  };
  const episodes = (key) => `${valuesText(key)} episode${valuesText(key) === "1" ? "" : "s"}`;
  return [
    `We evolved ${listed(report.panels.map(aim))}, for up to ${valuesText("evolution.generations")} generations` +
      `${optimiser("evolution.")}.`,
    `An individual's fitness was its ${valuesText("evolution.aggregate")} score in ` +
      `${episodes("evolution.episodes")}, drawn afresh in each generation.`,
    `A run's champion was the best of its finalists (at most ${valuesText("champion.finalists")}) on ` +
      `${episodes("champion.validation_episodes")} kept for validation, and its held-out score is its mean over a ` +
      `further ${episodes("champion.test_episodes")}.`,
  ];
}

function methodsText() {
  const { shared, seeds } = report;
  const species = allKeys.map((key) => key.match(/^controllers\.([^.]+)\.kind$/)?.[1]).filter(Boolean);
  const controller = (name) => {
    const isFrozen = shared[`controllers.${name}.evolves`] === "false";
    const own = bracketed(assignments(shared, `controllers.${name}.`, ["kind", "evolves", "evolution"]));
    const kind = valuesText(`controllers.${name}.kind`);
    return `The ${name} controller was ${isFrozen ? "frozen, and " : ""}of kind ${kind}${own}.`;
  };
  const pairs = report.panels.flatMap((panel) => panel.comparisons[0].pairs);
  const devices = new Set(report.invocations.map((one) => one.device));
  return [
    `We simulated the model “${report.model}”${bracketed(assignments(shared, "params."))}`,
    `in Shoal ${report.version}.`,
    ...species.map(controller),
    ...evolutionText(),
    ...designText(),
    seeds.length > 1 && `We give medians over the seeds with ${intervalText([seeds.length])}.`,
    seeds.length > 1 &&
      pairs.length > 0 &&
      `Settings were compared by ${testsText(pairs)}, with Holm's correction within each species and score, ` +
        "and Vargha and Delaney's A₁₂ as the effect size.",
    devices.size > 0 && `The work was done on ${listed(devices)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function methodsSection() {
  const rows = allKeys.map((key) => [key, valuesText(key)]);
  const details = (summary, body) => h("details", null, h("summary", null, summary), body);
  return [
    h("p", { id: "methods" }, methodsText()),
    details("Every key", table("settings", ["Key", "Value"], rows)),
    details("experiment.yaml", h("pre", null, report.experiment)),
    h(
      "p",
      { className: "note" },
      `Model hash ${report.model_hash}, numerics version ${report.numerics}. Plots by Vega.`,
    ),
  ];
}
