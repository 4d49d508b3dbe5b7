// The page of `shoal replay` and `shoal simulate --page`.
"use strict";

{
  const episode = readJson("data");
  const player = new Player([episode]);
  document.title = `${episode.title} · Shoal`;
  document
    .querySelector("main")
    .append(h("header", null, h("h1", null, episode.title), h("p", null, episode.caption)), player.element);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
}
