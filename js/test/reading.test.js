import assert from "node:assert/strict";
import { test } from "node:test";
import * as ttt from "ttt-engine";
import { contents, native } from "./tools.js";

const { RENJU, Rules, TicTacToe, read, readRecords } = ttt;
const picture = (game) => game.board.map((row) => row.map((it) => ".XO"[it]).join("")).join("/");

test("the board reader's cases", () => {
  // The cases spell `true` as Python does.
  const says = ({ message }, words) => message.includes(words.replace("'True'", "'true'"));
  for (const line of contents("tests/data/boards.jsonl").trim().split("\n")) {
    const { board, reads, error, rules: [rows, cols, k] = [], ...options } = JSON.parse(line);
    const rules = rows && new Rules(rows, { cols, k });
    const call = () => TicTacToe.fromBoard(board, { ...options, rules, first: null });
    if (reads) assert.equal(picture(call()), reads, line);
    else assert.throws(call, (it) => it.name === "BoardFormatError" && says(it, error), line);
  }
});

test("boards as JavaScript programs hold them", () => {
  const [x, o] = ["X", "O"];
  for (const board of [
    [x, null, null, o, x, null, null, null, o],
    Object.assign(new Array(9), { 0: x, 3: o, 4: x, 8: o }),
    [x, 1, 2, o, x, 5, 6, 7, o],
    Int8Array.of(1, 0, 0, -1, 1, 0, 0, 0, -1),
    [
      ["x", "", ""],
      ["o", "x", ""],
      ["", "", "o"],
    ],
    '["X",null,null,"O","X",null,null,null,"O"]',
  ]) {
    assert.equal(picture(TicTacToe.fromBoard(board)), "X../OX./..O");
  }
  const flags = [true, null, null, false, true, null, null, null, false];
  assert.equal(picture(TicTacToe.fromBoard(flags, { marks: [true, false, null] })), "X../OX./..O");
  assert.throws(() => TicTacToe.fromBoard([{}, 0, 0, 0]), ttt.BoardFormatError);
  assert.throws(() => TicTacToe.fromBoard("XXX/.../..."), { name: "ImpossibleBoardError", option: "first" });
});

test("what earlier versions saved", () => {
  for (const name of ["format-1.json", "variant-1.json"]) {
    const text = contents(`tests/data/saved/${name}`).trim();
    assert.equal(JSON.stringify(read(text)), text);
    assert.equal(TicTacToe.fromJson(text).toJson(), text);
  }
  const currentSamples = { psq: "record-players-1.psq", sgf: "record-rules-1.sgf" };
  for (const [format, currentSample] of Object.entries(currentSamples)) {
    const old = read(contents(`tests/data/saved/record-1.${format}`), { rules: RENJU });
    assert.equal(old.toRecord(), "h8 g9 j7");
    const text = contents(`tests/data/saved/record-rules-1.${format}`);
    assert.equal(read(text).toRecord(format).trim(), contents(`tests/data/saved/${currentSample}`).trim());
  }
});

test("bytes read as their text does", () => {
  const text = "\ufeff4453\r\n";
  const bytes = new TextEncoder().encode(text);
  for (const data of [text, bytes, bytes.buffer, Buffer.from(text, "utf16le")]) {
    assert.equal(read(data).toRecord(), "4453");
  }
  assert.throws(() => read(new Blob([text])), TypeError);
  assert.throws(() => read("4453\ud800"), ttt.BoardFormatError);
});

test("a refusal says where, and which option would settle it", () => {
  assert.throws(() => read("h8 i9"), { name: "BoardFormatError", option: "rules" });
  assert.throws(() => read("h8 i9 h8", { rules: RENJU }), { name: "OccupiedError", index: 2, place: [1, 7] });
});

test("a collection gives its games up to a damaged one", () => {
  const start = "(;GM[4]SZ[15]RU[Renju]";
  const records = readRecords(`${start}PB[one]AB[aa];W[hh])${start};B[hh];W[hh])`);
  const { game, setup, info } = records.next().value;
  assert.deepEqual([game.toRecord(), setup, info], ["a15 h8", 1, { black: "one" }]);
  assert.throws(() => records.next(), ttt.OccupiedError);
});

test("a note in a picture stays text", () => {
  const svg = new TicTacToe(3).toSvg({ notes: new Map([[[0, 0], "<b>"]]) });
  assert.ok(svg.startsWith("<svg") && svg.includes("&lt;b") && !svg.includes("<b>"));
});

test("a board gets the order of moves that the native build finds", () => {
  // These overlines lead to dead ends, after which the reader shuffles the marks.
  const board = `O.XOOO.OX./X.X..X.O.O/..XO...O.O/.O..XOXXXO/.X.OX..O../\
...XXX..XO/.OX..OX..O/.X.OX..X.O/.X....O..O/OX.O.X..X.`;
  const rules = new Rules(10, { k: 2, variant: "exact" });
  const [history] = native([["read", board, new TicTacToe(rules).toJson(), {}]]);
  assert.deepEqual(read(board, { rules }).history, history);
});

test("bytes are decoded as declared or as passed, and a string is not decoded again", () => {
  const sgf = (charset) => `(;SZ[3]CA[${charset}]PB[é])`;
  const readName = (...given) => [...readRecords(...given)][0].info.black;
  assert.equal(readName(sgf("latin1")), "é");
  assert.equal(readName(Buffer.from(sgf("latin1"), "latin1")), "é");
  const mislabelled = Buffer.from(sgf("UTF-8"), "latin1");
  assert.equal(readName(mislabelled), undefined);
  assert.equal(readName(mislabelled, { encoding: "latin1" }), "é");
  assert.throws(() => read(mislabelled, { encoding: "ebcdic" }), { option: "encoding" });
});
