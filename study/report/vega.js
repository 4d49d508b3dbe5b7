// The plots are drawn by Vega (https://vega.github.io), whose modules follow. It is under the 3-clause BSD licence:
// Copyright (c) 2015-2021, University of Washington Interactive Data Lab. It includes parts of D3, under the ISC
// licence: Copyright (c) 2010-2021 Mike Bostock.
//
// Debian packages Vega as separate AMD modules. This is enough of a loader for them.
"use strict";

const vegaModules = new Map();

function define(needs, build) {
  vegaModules.set(document.currentScript.dataset.module, { needs, build });
}
define.amd = {};

function vega(name) {
  const module = vegaModules.get(name.replace("selections", "selection"));
  if (!module.exports) {
    module.exports = {};
    module.build(...module.needs.map((need) => (need === "exports" ? module.exports : vega(need))));
  }
  return module.exports;
}
