// Plays one episode, or several of one setting side by side and in step.
"use strict";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const FIRST_LOOK = { zoom: 1, pan: [0, 0], yaw: 0.6, pitch: 0.4 };

/** One quantity through the episode: a line for each episode that has it, and its value now. */
class Strip {
  constructor(name, lines) {
    this.lines = lines;
    this.canvas = h("canvas", { width: 600, height: 110 });
    this.readout = h("output");
    this.element = h("div", { className: "strip" }, h("div", null, h("span", null, name), this.readout), this.canvas);
    const known = lines.flat().filter((value) => value !== null);
    this.low = Math.min(...known);
    this.span = Math.max(...known) - this.low || 1;
  }

  draw(frame) {
    const { width, height } = this.canvas;
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    this.lines.forEach((values, n) => {
      const x = (at) => 6 + ((width - 12) * at) / Math.max(values.length - 1, 1);
      const y = (at) => height - 6 - ((height - 12) * (values[at] - this.low)) / this.span;
      const colour = n === this.lines.length - 1 ? palette[0] : INK;
      Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5, lineJoin: "round" });
      for (const [end, globalAlpha] of [
        [values.length - 1, 0.25],
        [frame, 1],
      ]) {
        context.globalAlpha = globalAlpha;
        context.beginPath();
        for (let at = 0; at <= end; ++at) if ((values[at] ?? null) !== null) context.lineTo(x(at), y(at));
        context.stroke();
      }
      context.beginPath();
      if ((values[frame] ?? null) !== null) context.arc(x(frame), y(frame), 5, 0, 2 * Math.PI);
      context.fill();
    });
    this.readout.value = this.lines.map((values) => formatNumber(values[frame], 3)).join(" → ");
  }
}

class Player {
  constructor(episodes) {
    const [first] = episodes;
    this.steps = first.steps;
    this.last = first.steps.length - 1;
    this.look = { ...FIRST_LOOK, time: 0, trail: episodes.at(-1).trail };
    this.speed = 1;
    this.request = null;
    this.scenes = episodes.map((episode) => new Scene(episode, this.makeCanvas(episode)));
    const names = new Set(episodes.flatMap((episode) => episode.series.map((series) => series.name)));
    const valuesOf = (episode, name) => episode.series.find((series) => series.name === name)?.values ?? [];
    this.strips = [...names].map(
      (name) =>
        new Strip(
          name,
          episodes.map((episode) => valuesOf(episode, name)),
        ),
    );

    const stages = this.scenes.map(({ episode, canvas }) => {
      const scores = episode.scores.map(({ name, value }) => `${name} ${formatNumber(value)}`).join(" · ");
      const heading = episodes.length > 1 && h("h4", null, episode.title);
      return h("div", null, heading, canvas, h("p", { className: "note" }, scores));
    });
    this.element = h(
      "div",
      { className: `player of-${episodes.length}`, onkeydown: (event) => this.press(event) },
      h("div", { className: "stages" }, stages),
      h("div", { className: "deck" }, this.makeTransport(), this.makeOptions(first)),
      h(
        "div",
        { className: "strips" },
        this.strips.map((strip) => strip.element),
      ),
    );
    this.draw();
  }

  makeCanvas(episode) {
    const canvas = h("canvas", {
      className: "stage",
      width: 1200,
      height: 1200,
      tabIndex: 0,
      "aria-label": episode.title,
    });
    canvas.ondblclick = () => this.set(FIRST_LOOK);
    canvas.classList.toggle("framed", episode.boundary === "open" && episode.dimensions === 2);
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      const { zoom, pan, yaw, pitch } = this.look;
      const [right, down] = [movementX, movementY].map((pixels) => pixels / canvas.clientWidth);
      if (episode.dimensions === 2) this.set({ pan: plus(pan, [right / zoom, -down / zoom]) });
      else this.set({ yaw: yaw + 4 * right, pitch: clamp(pitch + 4 * down, -Math.PI / 2, Math.PI / 2) });
    };
    return canvas;
  }

  slider(label, key, min, max, step) {
    const input = h("input", { type: "range", min, max, step, value: this.look[key], "aria-label": label });
    input.oninput = () => this.set({ [key]: input.valueAsNumber });
    (this.sliders ??= {})[key] = input;
    return input;
  }

  makeTransport() {
    this.toggle = button("Play", () => (this.request === null ? this.play() : this.pause()));
    this.clock = h("output", { className: "clock" });
    const scrub = this.slider("Time", "time", 0, this.last, 1);
    scrub.addEventListener("input", () => this.pause());
    return h("div", { className: "controls transport" }, this.toggle, scrub, this.clock);
  }

  makeOptions({ dimensions }) {
    const toggles = ["tracks", "layers"].flatMap((kind) =>
      this.scenes[0][kind].map(({ name, colour, count, shown, low, high }, n) => {
        const onchange = ({ target }) => {
          for (const scene of this.scenes) scene[kind][n].hidden = !target.checked;
          this.draw();
        };
        const agents = shown < count ? `the first ${shown} of ${count}` : count;
        const range = this.scenes.length > 1 ? "field" : `${formatNumber(low, 3)} to ${formatNumber(high, 3)}`;
        const box = h("input", { type: "checkbox", checked: true, onchange });
        return h("label", null, box, swatch(colour), `${name} (${agents ?? range})`);
      }),
    );
    const hasDeaths = this.scenes.some((scene) => scene.tracks.some((track) => track.flips.length > 0));
    const save = () => {
      const name = `step ${this.steps[Math.round(this.look.time)]}.png`;
      for (const { canvas, episode } of this.scenes)
        canvas.toBlob((blob) => download(`${episode.title} ${name}`, blob));
    };
    return h(
      "div",
      { className: "controls" },
      menu(
        "Speed",
        SPEEDS.map((speed) => `${speed}×`),
        (n) => (this.speed = SPEEDS[n]),
        SPEEDS.indexOf(1),
      ),
      h("label", null, "Trails ", this.slider("Trails", "trail", 0, Math.min(this.last, 300), 1)),
      h("label", null, "Zoom ", this.slider("Zoom", "zoom", 0.5, 4, 0.05)),
      button("PNG", save),
      toggles,
      hasDeaths && h("span", null, "✕ died here"),
      h(
        "span",
        { className: "note" },
        `Drag to ${dimensions === 3 ? "turn" : "move"} the view; double-click to reset it.`,
      ),
    );
  }

  press(event) {
    if (event.target.tagName !== "CANVAS") return;
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -this.last, End: this.last }[event.key];
    if (event.key === " ") {
      this.toggle.click();
    } else if (move) {
      this.pause();
      this.set({ time: clamp(Math.round(this.look.time) + move, 0, this.last) });
    } else {
      return;
    }
    event.preventDefault();
  }

  set(changes) {
    Object.assign(this.look, changes);
    this.draw();
  }

  /** At normal speed an episode takes from 8 to 40 seconds. It rests on its last frame. */
  play() {
    if (this.look.time === this.last) this.look.time = 0;
    const framesPerSecond = this.last / clamp(this.last / 30, 8, 40);
    let before;
    const tick = (now) => {
      const seconds = Math.min(now - (before ?? now), 100) / 1000;
      before = now;
      this.set({ time: Math.min(this.look.time + seconds * this.speed * framesPerSecond, this.last) });
      if (this.look.time < this.last && this.element.isConnected) this.request = requestAnimationFrame(tick);
      else this.pause();
    };
    this.request = requestAnimationFrame(tick);
    this.toggle.textContent = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.toggle.textContent = "Play";
  }

  draw() {
    const frame = Math.floor(this.look.time);
    for (const scene of this.scenes) scene.draw(this.look);
    for (const strip of this.strips) strip.draw(frame);
    for (const [key, input] of Object.entries(this.sliders)) input.value = this.look[key];
    this.clock.value = `step ${this.steps[frame]} of ${this.steps[this.last]}`;
  }
}
