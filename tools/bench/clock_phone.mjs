// Plays a match on the clock page's own scripts, in simulated time and over a bad network. clock.py runs it,
// and answers the requests that it prints.

import { readSync, writeSync } from "node:fs";
import { setImmediate as settle } from "node:timers/promises";
import { Refusal } from "../../web/static/lib/api.js";
import { Keeper } from "../../web/static/pages/clock/keeper.js";
import { ANSWER_MS, ServerTime } from "../../web/static/pages/clock/server-time.js";

const { seed, length, start_ms: START_MS } = JSON.parse(process.argv[2]);
const DELAY_MS = 12_000;
const LOSS = 0.05; // Of requests, and again of answers.
const DRIFT = 50e-6;
const WRONG_BY_MS = 437_000;

let state = seed + 1;
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}
const lognormal = (median, sigma) =>
  median * Math.exp(sigma * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));

let now = START_MS;
const timers = [];
const pause = (ms) => new Promise((resolve) => timers.push({ at: now + ms, resolve }));

function server(message) {
  writeSync(1, `${JSON.stringify({ ...message, ms: Math.round(now) })}\n`);
  const buffer = Buffer.alloc(1 << 16);
  let line = "";
  while (!line.endsWith("\n")) line += buffer.toString("latin1", 0, readSync(0, buffer));
  return JSON.parse(line);
}

const counts = { presses: 0, offline: 0, outages: 0, reloads: 0, restarts: 0, refused: 0 };
let downUntil = 0;

async function request(path, body) {
  const asked = now;
  const isLost = () => now < downUntil || random() < LOSS;
  await pause(lognormal(25, 0.9));
  const answer = isLost() ? null : server({ path, body });
  await pause(lognormal(25, 0.9));
  if (!answer || isLost() || now > asked + ANSWER_MS) {
    await pause(Math.max(asked + ANSWER_MS - now, 0));
    throw new Error("no answer");
  }
  if (answer.status >= 400) throw new Refusal(answer.json.error, answer.status);
  return answer.json;
}

async function insist(path, body) {
  for (;;) {
    try {
      return await request(path, body);
    } catch (error) {
      if (error instanceof Refusal) return null;
    }
  }
}

const stored = new Map();
const storage = { getItem: (name) => stored.get(name) ?? null, setItem: (name, value) => stored.set(name, value) };
let page = null;

async function openPage() {
  const opened = { match: null };
  page = opened;
  const whileOpen = (promise) => promise.finally(() => page === opened || new Promise(() => {}));
  const time = new ServerTime(() => WRONG_BY_MS + now + DRIFT * (now - START_MS), storage);
  opened.hear = async () => {
    const { match } = await whileOpen(insist("/api/clock"));
    if (opened.match?.revision > match.revision) return;
    opened.match = match;
    opened.keeper.hear(match);
  };
  opened.keeper = new Keeper({
    now: () => time.now(),
    storage,
    post: (id, body) => whileOpen(request(`/api/matches/${id}/actions`, body)).finally(() => void opened.hear()),
    pause,
    onRefused: () => counts.refused++,
  });
  await time.keepUp(() => whileOpen(request("/api/clock/now")), pause);
  await opened.hear();
}

const truth = [120_000 * length, 120_000 * length];
let worstShownMs = 0;

// Lets a player think, now and then through an outage, a restart of the server, a reload, a pause or a slip.
async function think(player) {
  let [began, luck] = [now, random()];
  if (luck < 0.03) {
    downUntil = now + 5000 + 85_000 * random();
    counts.outages++;
    if (luck < 0.005) counts.restarts += server({ restart: true }).status === 200 ? 1 : 0;
  } else if (luck < 0.04 && now > downUntil) {
    counts.reloads++;
    await openPage();
  } else if (luck < 0.06) {
    const ms = 60_000 * random();
    page.keeper.act({ action: "pause" });
    await pause(ms);
    page.keeper.act({ action: "resume" });
    began += ms;
  } else if (luck < 0.08) {
    page.keeper.act({ action: "press", player });
    await pause(2000);
    page.keeper.undo();
  }
  await pause(lognormal(8000, 0.7));
  truth[player] = Math.max(truth[player] - Math.max(now - began - DELAY_MS, 0), 0);
  const shown = page.keeper.reading().left_s;
  worstShownMs = Math.max(worstShownMs, ...truth.map((ms, each) => Math.abs(ms - 1000 * shown[each])));
}

function press(player) {
  page.keeper.act({ action: "press", player });
  counts.presses++;
  if (now < downUntil) counts.offline++;
}

async function playGame() {
  let player = random() < 0.5 ? 0 : 1;
  press(1 - player);
  for (let turns = 20 + 40 * random(); turns > 0; turns--, player = 1 - player) {
    await think(player);
    press(player);
  }
  page.keeper.act({ action: "pause", reason: "between_games" });
  while (page.keeper.unsent) await pause(1000);
  await page.hear();
  const { id, revision } = page.match;
  const points = random() < 0.4 ? 2 : 1;
  await insist(`/api/matches/${id}/actions`, { action: "game_won", player: random() < 0.5 ? 0 : 1, points, revision });
  await page.hear();
  await pause(30_000);
}

let isOver = false;
(async () => {
  await openPage();
  await pause(3000); // For the opening roll.
  while (Math.max(...page.match.score) < length) await playGame();
  isOver = true;
})();
for (await settle(); !isOver; await settle()) {
  timers.sort((a, b) => b.at - a.at);
  const timer = timers.pop();
  now = timer.at;
  timer.resolve();
}
server({ done: { truth_ms: truth, worst_shown_ms: worstShownMs, ...counts } });
