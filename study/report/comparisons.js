// Whether settings differ. study/report/summary.cpp has done the tests; this words them.
"use strict";

const LEVEL = 0.05;

function formatP(p) {
  return `p = ${formatNumber(p, 2)}`;
}

/** Which tests a family of comparisons used, in words. */
function testsText(pairs) {
  const paired = "two-sided Wilcoxon signed-rank tests, paired by seed";
  const unpaired = "two-sided Mann–Whitney U tests";
  if (pairs.every((pair) => pair.paired)) return paired;
  return pairs.some((pair) => pair.paired) ? `${paired}, or ${unpaired} where the seeds differ` : unpaired;
}

/** An exact test of n pairs gives at least 2 / 2^n, so too few seeds can show nothing however large the effect. */
function powerWarning(pairs) {
  const needed = Math.ceil(Math.log2((2 * pairs.length) / LEVEL));
  const isHopeless = (pair) => pair.paired && pair.counts[0] < needed && pair.holm >= LEVEL;
  if (!pairs.every(isHopeless)) return null;
  const family = pairs.length > 1 ? ` after Holm's correction for ${counted(pairs.length, "comparison")}` : "";
  const text =
    `With so few seeds, no difference can reach p < ${LEVEL}${family}, however large. ` +
    `That takes at least ${needed} seeds.`;
  return h("p", { className: "warning" }, text);
}

function comparisonSection(panel, score) {
  const { pairs, all_pairs: isAllPairs, overall } = panel.comparisons[score];
  if (pairs.length === 0) return [];
  const passing = (key) => pairs.filter((pair) => pair[key] < LEVEL).length;
  const sentences = [
    overall &&
      `${overall.test} test over ${overall.groups} settings: χ²(${overall.groups - 1}) = ` +
        `${formatNumber(overall.statistic)}, ${formatP(overall.p)}.`,
    (isAllPairs ? "Every pair of settings is compared" : "Each setting is compared with the first") +
      ` by ${testsText(pairs)}.`,
    pairs.length === 1
      ? `The result is ${formatP(pairs[0].p)}, with A₁₂ = ${formatNumber(pairs[0].a12, 2)}.`
      : `Of ${counted(pairs.length, "comparison")}, ${passing("holm")} pass Holm's correction at ${LEVEL} (in bold), ` +
        `and ${passing("fdr")} pass a false discovery rate of ${LEVEL}.`,
  ];
  const header = [
    "Setting 1",
    "Setting 2",
    "Test",
    "Seeds",
    "Median 1 − 2",
    "A₁₂",
    "r",
    "Statistic",
    "p",
    "p (Holm)",
    "p (FDR)",
  ];
  const rowOf = (pair) => [
    ...pair.groups.map((n) => labelOf(panel.groups[n])),
    pair.paired ? "Wilcoxon" : "Mann–Whitney",
    pair.paired ? String(pair.counts[0]) : pair.counts.join(" and "),
    pair.difference,
    pair.a12,
    pair.r,
    pair.statistic,
    pair.p,
    pair.holm,
    pair.fdr,
  ];
  const names = pairs.length > 10 && isAllPairs ? ["any setting", ...panel.groups.map(labelOf)] : [];
  return [
    h("h3", null, `Do the settings differ in ${scoreName(panel, score)}?`),
    h("p", null, sentences.filter(Boolean).join(" ")),
    powerWarning(pairs),
    choices({ one: ["Comparisons with", names] }, ({ one }) => {
      const rows = pairs.filter((pair) => one === 0 || pair.groups.includes(one - 1)).map(rowOf);
      const name = `${panel.species} comparisons of ${scoreName(panel, score)}`;
      return table(name, header, rows, (row) => row.at(-2) < LEVEL);
    }),
    h(
      "p",
      { className: "note" },
      "A₁₂ is the chance that a run of setting 1 scores higher than a run of setting 2, with ties counting half. " +
        "r is the test's rank-biserial correlation, from −1 to 1. FDR is Benjamini and Hochberg's adjustment.",
    ),
  ];
}
