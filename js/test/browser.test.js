// The packed package, installed in an empty project, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { contents, examples, PACKAGE } from "./tools.js";

const root = mkdtempSync(join(tmpdir(), "ttt-"));
writeFileSync(join(root, "package.json"), "{}");
execFileSync("npm", ["install", "--offline", "--no-audit", PACKAGE], { cwd: root });
const onPath = execFileSync("sh", ["-c", "command -v chromium || true"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath: onPath || undefined });
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

/** Serves the project's files until the test ends, and gives their origin. */
async function serve(context, headers = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(join(root, url)).catch(() => "");
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(url)] ?? "", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function open(context, url) {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(url);
  return page;
}

async function title(context, url) {
  const page = await open(context, url);
  return (await page.waitForFunction(() => document.title)).jsonValue();
}

/** Its search ends only if the page can still count, and the worker hears the signal. */
const program = (from) => `
  import { Engine, FREESTYLE, TicTacToe } from "${from}";
  const [game, controller] = [new TicTacToe(FREESTYLE), new AbortController()];
  const onProgress = ({ depth }) => depth > 5 && controller.abort();
  new Engine().think(game, { timeLimit: null, signal: controller.signal, onProgress }).then(
    (report) => (document.title = [report.depth > 5, game.play(...report.move)]),
    (error) => (document.title = error.message),
  );`;
const LIBRARY = "/node_modules/ttt-engine/lib/index.js";
const write = (name, text) => writeFileSync(join(root, name), text);
const writePage = (name, from) => write(name, `<script type="module">${program(from)}</script>`);

test("the example plays, and names the winning line", async (context) => {
  const page = await open(context, `${await serve(context)}/node_modules/ttt-engine/example/index.html`);
  const [status, asked] = [page.getByRole("status"), []];
  page.on("request", (request) => asked.push(request.url()));
  await page.getByLabel("Game").selectOption("Connect Four");
  await page.getByLabel("Level").selectOption("10");
  assert.deepEqual(asked, []); // The searches have not been fetched yet.
  while ((await status.textContent()) === "Your move.") {
    await page.getByRole("button", { name: "6, empty" }).first().click();
    await status.filter({ hasNotText: "Thinking" }).waitFor();
  }
  assert.ok(asked.some((url) => url.endsWith("search_bg.wasm")));
  const [, from, to] = (await status.textContent()).match(/^The computer wins on the \S+ from (..) to (..)\.$/);
  const line = await page.locator(".won").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  assert.ok(line.includes(`${from}, O`) && line.includes(`${to}, O`) && line.length >= 4);
  await page.getByRole("button", { name: "New game" }).click();
  assert.equal(await page.getByRole("button", { name: "empty" }).count(), 42);
});

test("the manual's page", async (context) => {
  const [html] = examples(contents("docs/javascript.md"), "html");
  write("manual.html", html);
  const page = await open(context, `${await serve(context)}/manual.html`);
  await page.locator("svg").waitFor();
});

test("a plain script, with shared memory and without", async (context) => {
  writePage("plain.html", LIBRARY);
  const isolated = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  for (const headers of [{}, isolated]) {
    assert.equal(await title(context, `${await serve(context, headers)}/plain.html`), "true,0");
  }
});

test("from another origin, as from a CDN", async (context) => {
  writePage("cdn.html", `${await serve(context, { "Access-Control-Allow-Origin": "*" })}${LIBRARY}`);
  assert.equal(await title(context, `${await serve(context)}/cdn.html`), "true,0");
});

test("a policy that keeps a signal from the worker is named", async (context) => {
  writePage("strict.html", LIBRARY);
  const under = async (policy) =>
    title(context, `${await serve(context, { "Content-Security-Policy": policy })}/strict.html`);
  assert.match(await under("connect-src 'self'"), /blob: in the Content-Security-Policy/);
  assert.equal(await under("connect-src 'self' blob:"), "true,0");
});

test("under Vite, as it develops and as it builds", async (context) => {
  writePage("index.html", "ttt-engine");
  const server = await vite.createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  assert.equal(await title(context, server.resolvedUrls.local[0]), "true,0");
  await vite.build({ root, base: "./", logLevel: "error" });
  assert.equal(await title(context, `${await serve(context)}/dist/index.html`), "true,0");
});
