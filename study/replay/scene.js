// An episode as episode_json.cpp wrote it, drawn on a canvas. picture.cpp draws the same for a GIF.
"use strict";

const INK = "#8c8c8c";
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const plus = (a, b) => a.map((value, axis) => value + b[axis]);

class Track {
  constructor(stored, { dimensions, quantum, steps }) {
    Object.assign(this, stored, { colour: cssColour(stored.colour), dimensions, quantum, hidden: false });
    const stride = this.shown * dimensions;
    this.coordinates = Float64Array.from(stored.moves);
    for (let n = stride; n < this.coordinates.length; ++n) this.coordinates[n] += this.coordinates[n - stride];
    this.alive = new Uint8Array(this.shown * steps.length).fill(1, 0, this.shown);
    for (const [frame, agent] of stored.flips) this.alive[frame * this.shown + agent] ^= 1;
    for (let n = this.shown; n < this.alive.length; ++n) this.alive[n] ^= this.alive[n - this.shown];
  }

  isAlive(time, agent) {
    return this.alive[Math.floor(time) * this.shown + agent] === 1;
  }

  /** Time is in frames, and may fall between two. */
  position(time, agent) {
    const point = [0, 0, 0];
    for (let axis = 0; axis < this.dimensions; ++axis) {
      const at = (frame) => this.coordinates[(frame * this.shown + agent) * this.dimensions + axis];
      point[axis] = between(at, time) * this.quantum;
    }
    return point;
  }
}

function between(at, time) {
  const before = at(Math.floor(time));
  return before + (at(Math.ceil(time)) - before) * (time % 1);
}

class Scene {
  constructor(episode, canvas) {
    this.episode = episode;
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.last = episode.steps.length - 1;
    this.tracks = episode.tracks.map((track) => new Track(track, episode));
    this.layers = episode.layers.map((layer) => ({ ...layer, colour: cssColour(layer.colour), hidden: false }));
  }

  /** `look` has the time, the trail in frames, the zoom, the pan in sides of the view, and for 3D the yaw and pitch. */
  draw(look) {
    const { episode, canvas, context } = this;
    const view = [0, 1, 2, 3].map((n) => between((frame) => episode.views[4 * frame + n], look.time) * episode.quantum);
    this.look = look;
    this.side = view.pop();
    this.centre = view;
    this.scale = (look.zoom * canvas.width * (episode.dimensions === 3 ? 0.66 : 0.96)) / this.side;
    this.pixel = canvas.width / 480;
    this.magnification =
      Math.sqrt(look.zoom) * clamp(Math.sqrt((episode.views[3] * episode.quantum) / this.side), 0.5, 1);

    context.globalAlpha = 1;
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const layer of this.layers) if (!layer.hidden) this.drawLayer(layer);
    if (episode.boundary === "open" && episode.dimensions === 2) this.drawDots();
    else this.drawBox();
    const tracks = this.tracks.filter((track) => !track.hidden);
    for (const track of tracks) this.drawTrails(track);
    for (const track of tracks) for (let agent = 0; agent < track.shown; ++agent) this.drawAgent(track, agent);
    if (episode.boundary === "open") this.drawScaleBar();
  }

  /** Pixels to the right and down, and then the distance towards the viewer in sides of the view. */
  project(point) {
    let [x, y, z] = minus(point, this.centre);
    if (this.episode.dimensions === 3) {
      const { yaw, pitch } = this.look;
      const away = x * Math.sin(yaw) + y * Math.cos(yaw);
      x = x * Math.cos(yaw) - y * Math.sin(yaw);
      [y, z] = [z * Math.cos(pitch) + away * Math.sin(pitch), z * Math.sin(pitch) - away * Math.cos(pitch)];
    }
    [x, y] = [x + this.look.pan[0] * this.side, y + this.look.pan[1] * this.side];
    return [this.canvas.width / 2 + x * this.scale, this.canvas.height / 2 - y * this.scale, z / this.side];
  }

  wrap(point) {
    const { boundary, size } = this.episode;
    if (boundary !== "periodic") return point;
    return point.map((value, axis) => (size[axis] ? value - size[axis] * Math.floor(value / size[axis]) : 0));
  }

  stroke(segments, width, colour, opacity) {
    const { context } = this;
    Object.assign(context, { lineWidth: width, strokeStyle: colour, globalAlpha: opacity });
    context.beginPath();
    for (const [from, to] of segments) {
      context.moveTo(from[0], from[1]);
      context.lineTo(to[0], to[1]);
    }
    context.stroke();
  }

  drawLayer(layer) {
    const { columns, rows, cells } = layer;
    layer.tile ??= h("canvas", { width: columns, height: rows });
    const image = new ImageData(columns, rows);
    const rgb = [1, 3, 5].map((at) => parseInt(layer.colour.slice(at, at + 2), 16));
    for (let cell = 0; cell < columns * rows; ++cell) {
      const strength = between((frame) => (cells.charCodeAt(frame * columns * rows + cell) - 97) / 25, this.look.time);
      const row = rows - 1 - Math.floor(cell / columns);
      image.data.set([...rgb, 0.75 * 255 * strength], 4 * (row * columns + (cell % columns)));
    }
    layer.tile.getContext("2d").putImageData(image, 0, 0);
    const [width, height] = this.episode.size;
    const [left, top] = this.project([0, height, 0]);
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(layer.tile, left, top, width * this.scale, height * this.scale);
  }

  /** The bounds of the space, or of the view if it has none. */
  drawBox() {
    const { boundary, dimensions } = this.episode;
    const size = boundary === "open" ? [this.side, this.side, this.side] : this.episode.size;
    const corner = (bits) =>
      this.project(this.centre.map((at, axis) => at + size[axis] * (((bits >> axis) & 1) - 0.5)));
    const edges = [];
    for (let bits = 0; bits < 2 ** dimensions; ++bits) {
      for (let axis = 0; axis < dimensions; ++axis) edges.push([corner(bits), corner(bits | (1 << axis))]);
    }
    this.stroke(edges, this.pixel, INK, boundary === "walled" ? 1 : 0.5);
  }

  /** Dots that stand still, to show that the camera moves. */
  drawDots() {
    const gap = 2 ** Math.round(Math.log2(this.side / this.look.zoom / 8));
    const [x, y] = this.look.pan.map((pan, axis) => Math.round((this.centre[axis] - pan * this.side) / gap));
    const dots = [];
    for (let row = -12; row <= 12; ++row) {
      for (let column = -12; column <= 12; ++column) {
        const at = this.project([(x + column) * gap, (y + row) * gap, 0]);
        dots.push([minus(at, [this.pixel, 0, 0]), plus(at, [this.pixel, 0, 0])]);
      }
    }
    this.stroke(dots, 2 * this.pixel, INK, 0.5);
  }

  drawScaleBar() {
    const { context, pixel } = this;
    const most = this.canvas.width / 5 / this.scale;
    const decade = 10 ** Math.floor(Math.log10(most));
    const distance = [5, 2, 1].find((digit) => digit * decade <= most * 1.001) * decade;
    const start = [12 * pixel, this.canvas.height - 12 * pixel];
    this.stroke([[start, plus(start, [distance * this.scale, 0])]], 2 * pixel, "#444", 1);
    Object.assign(context, { fillStyle: "#444", font: `${12 * pixel}px sans-serif` });
    context.fillText(formatNumber(distance), start[0], start[1] - 6 * pixel);
  }

  drawTrails(track) {
    const { time, trail } = this.look;
    const width = Math.max((track.size * this.canvas.width) / 9, this.pixel);
    for (let to = time; to > Math.max(time - trail, 0); to = Math.ceil(to) - 1) {
      const from = Math.max(Math.ceil(to) - 1, time - trail);
      const segments = [];
      for (let agent = 0; agent < track.shown; ++agent) {
        if (!track.isAlive(from, agent) || !track.isAlive(to, agent)) continue;
        const end = track.position(to, agent);
        const wrapped = this.wrap(end);
        segments.push([this.project(plus(wrapped, minus(track.position(from, agent), end))), this.project(wrapped)]);
      }
      this.stroke(segments, width, track.colour, 0.4 * (1 - (time - to) / trail));
    }
  }

  /** A dart that points the way it moves, a diamond at rest, or a cross where it died. */
  drawAgent(track, agent) {
    const { context, look } = this;
    const [x, y, near] = this.project(this.wrap(track.position(look.time, agent)));
    const size = track.size * this.canvas.width * this.magnification * (1 + 0.5 * clamp(near, -1, 1));
    const arm = size / 4;
    if (!track.isAlive(look.time, agent)) {
      const cross = [arm, -arm].map((rise) => [
        [x - arm, y - rise],
        [x + arm, y + rise],
      ]);
      if (track.isAlive(0, agent)) this.stroke(cross, 1.2 * this.pixel, "black", 0.6);
      return;
    }
    const next = Math.min(look.time + 1, this.last);
    const move = minus(track.position(next, agent), track.position(Math.max(next - 1, 0), agent));
    const [dx, dy] = minus(this.project(plus(this.centre, move)), this.project(this.centre));
    const seen = Math.hypot(dx, dy);
    const long = size * Math.max(seen / (Math.hypot(...move) * this.scale), 0.4);
    const corners =
      seen > 0
        ? [
            [0.6 * long, 0],
            [-0.4 * long, 0.27 * size],
            [-0.4 * long, -0.27 * size],
          ]
        : [
            [arm, 0],
            [0, arm],
            [-arm, 0],
            [0, -arm],
          ];
    const [cos, sin] = seen > 0 ? [dx / seen, dy / seen] : [1, 0];
    Object.assign(context, { fillStyle: track.colour, globalAlpha: clamp(1 + near, 0.4, 1) });
    context.beginPath();
    for (const [ahead, side] of corners) context.lineTo(x + ahead * cos - side * sin, y + ahead * sin + side * cos);
    context.fill();
  }
}
