// The devices of several machines, side by side.
"use strict";

const devices = report.devices;
const labels = devices.map((device, n) =>
  (devices.findIndex((other) => other.label === device.label) < n ? `${device.label} (${n + 1})` : device.label).replace(
    /\p{Cc}/gu,
    " ",
  ),
);
const colours = devices.map((_, n) => palette[n % palette.length]);
const logScale = (name, values, range) => ({
  name,
  type: "log",
  domain: [Math.min(...values) / 1.5, Math.max(...values) * 1.5],
  range,
});

function ratesFigure() {
  const lines = devices.map((device) =>
    device.batches.map(({ worlds, rate, least, most }) => ({ x: worlds, y: rate / 1e6, low: least / 1e6, high: most / 1e6 })),
  );
  const points = lines.flat();
  const x = field("x", "x");
  const dashes = devices.map((_, n) => (n < palette.length ? [1, 0] : [5, 3]));
  const spec = {
    width: 700,
    height: 380,
    data: lines.map((values, n) => ({ name: `line ${n}`, values })),
    scales: [
      logScale("x", points.map((point) => point.x), "width"),
      logScale("y", points.flatMap((point) => [point.low, point.high]), "height"),
      { name: "colour", type: "ordinal", domain: labels, range: colours },
      { name: "dash", type: "ordinal", domain: labels, range: dashes },
    ],
    axes: [
      axis("x", "bottom", "Worlds in a batch", { values: Array.from({ length: 9 }, (_, n) => 4 ** n), format: ",~r" }),
      axis("y", "left", "Million agent-steps a second", { grid: true, tickCount: 4, format: ",~r" }),
    ],
    legends: [{ stroke: "colour", strokeDash: "dash", symbolType: "stroke", symbolStrokeWidth: 2.5 }],
    marks: devices.flatMap((_, n) => [
      mark("area", `line ${n}`, {
        x,
        y: field("y", "low"),
        y2: field("y", "high"),
        fill: { value: colours[n] },
        fillOpacity: { value: 0.16 },
      }),
      mark("line", `line ${n}`, {
        x,
        y: field("y", "y"),
        stroke: { value: colours[n] },
        strokeDash: { value: dashes[n] },
        strokeWidth: { value: 1.8 },
      }),
    ]),
  };
  const rows = () => [
    ["device", "worlds", "rate", "least", "most", "breeding", "upload", "kernel", "download"],
    ...devices.flatMap((device, n) =>
      device.batches.map(({ worlds, rate, least, most, spent }) => [
        ...[labels[n], worlds, rate, least, most],
        ...[spent.breeding, spent.upload, spent.kernel, spent.download],
      ]),
    ),
  ];
  return figure("rates", spec, "Lines are medians and bands are ranges. Both axes are logarithmic.", rows);
}

const hardware = devices.map((device, n) => [labels[n], device.name, device.software, device.system]);
document.title = "Devices compared · Shoal";
document.querySelector("main").append(
  h("header", null, h("h1", null, "Devices compared"), h("p", null, "Rates were measured. Each study's time is predicted from a sample of its work.")),
  ratesFigure(),
  table("devices", report.table[0], report.table.slice(1)),
  h("p", { className: "note" }, report.legend),
  h("h2", null, "Hardware"),
  table("hardware", ["device", "name", "software", "system"], hardware),
  h("h2", null, "Workload"),
  table("workload", ["key", "value"], Object.entries(report.workload)),
);
Promise.all(drawing).then(() => (document.body.dataset.ready = Math.round(performance.now())));
