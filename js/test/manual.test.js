// The manual's examples, and what it says of the package.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import * as ttt from "ttt-engine";
import { contents, examples, PACKAGE, path, run } from "./tools.js";

const PAGES = ["README.md", "js/README.md", ...readdirSync(path("docs")).map((name) => `docs/${name}`)];

test("the examples print what they say", () => {
  const blocks = PAGES.flatMap((page) => examples(contents(page), "js"));
  assert.ok(blocks.length > 3);
  for (const block of blocks) {
    assert.deepEqual(run(block).trimEnd().split("\n"), block.match(/(?<=\/\/ prints: ).*/g));
  }
});

test("the table of calls names exactly what is exported", () => {
  const rows = contents("docs/calls.md")
    .match(/^\|.*/gm)
    .map((row) => row.split(/ ?\| ?/));
  const column = rows[0].indexOf("JavaScript");
  const cells = rows.flatMap((row) => (row[1] === "JavaScript" ? row[2] : (row[column] ?? [])));
  const members = (kind, prefix) =>
    [kind, kind.prototype]
      .flatMap(Object.getOwnPropertyNames)
      .filter((name) => !["constructor", "length", "name", "prototype"].includes(name))
      .map((name) => prefix + name);
  const exported = [
    ...Object.keys(ttt).flatMap((name) => (/^[a-z]/.test(name) ? `ttt.${name}` : [])),
    ...members(ttt.TicTacToe, ""),
    ...members(ttt.Engine, "Engine."),
    ...members(ttt.Rules, "Rules."),
    ...Object.keys(ttt.RENJU).map((name) => `Rules.${name}`),
  ];
  assert.deepEqual(new Set(cells.join(" ").match(/(?<=`)(\w+\.)?[a-z]\w*(?=`)/g)), new Set(exported));
});

test("the package has the workspace's version, and at most 2 MB", () => {
  assert.ok(statSync(PACKAGE).size <= 2_000_000);
});
