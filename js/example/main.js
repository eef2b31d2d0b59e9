// A board to click. You are X, and the computer answers at the level that you choose.

import { bestMove, CONNECT_FOUR, GOMOKU, IllegalMoveError, Rules, TicTacToe } from "ttt-engine";

/** @type {Record<string, Rules>} */
const GAMES = { "Tic-tac-toe": new Rules(3), "Connect Four": CONNECT_FOUR, Gomoku: GOMOKU };
const [form] = document.forms;
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const board = /** @type {HTMLElement} */ (document.querySelector("#board"));

let game = new TicTacToe(3);

function start() {
  game = new TicTacToe(GAMES[form.game.value]);
  board.style.setProperty("--cols", `${game.cols}`);
  board.replaceChildren();
  for (let row = 0; row < game.rows; row++) {
    for (let col = 0; col < game.cols; col++) {
      board.appendChild(document.createElement("button")).onclick = () => click(row, col);
    }
  }
  draw();
}

/** @param {number} row @param {number} col */
async function click(row, col) {
  if (game.turn !== 1 || game.isOver) return;
  try {
    if (game.rules.hasGravity) game.drop(col);
    else game.play(row, col);
  } catch (error) {
    if (!(error instanceof IllegalMoveError)) throw error;
    status.textContent = "There is no room there.";
    return;
  }
  draw();
  if (game.isOver) return;
  // A new game may begin while the computer thinks, so the answer goes to the one that asked.
  const asking = game;
  asking.play(...(await bestMove(asking, { level: Number(form.level.value) })));
  draw();
}

function draw() {
  const { rules, winningLines, lastMove } = game;
  /** @param {number[]} cell */
  const button = ([row, col]) => board.children[row * game.cols + col];
  game.board.forEach((players, row) => {
    players.forEach((player, col) => {
      const [cell, mark] = [button([row, col]), ["", "X", "O"][player]];
      cell.textContent = cell.className = mark;
      cell.ariaLabel = `${rules.cellName(row, col)}, ${mark || "empty"}`;
    });
  });
  if (lastMove) button(lastMove).classList.add("last");
  for (const cell of winningLines.flatMap((line) => line.cells)) button(cell).classList.add("won");

  const [line] = winningLines;
  if (line) {
    const [from, to] = [rules.cellName(...line.start), rules.cellName(...line.end)];
    const winner = game.winner === 1 ? "You win" : "The computer wins";
    status.textContent = `${winner} on the ${line.kind} from ${from} to ${to}.`;
  } else if (game.isDraw) status.textContent = "It is a draw.";
  else status.textContent = game.turn === 1 ? "Your move." : "Thinking…";
}

form.game.append(...Object.keys(GAMES).map((name) => new Option(name)));
form.level.append(...Array.from({ length: 10 }, (_, below) => new Option(`${below + 1}`)));
form.level.value = "3";
form.game.onchange = start;
form.onsubmit = (event) => {
  event.preventDefault();
  start();
};
start();
