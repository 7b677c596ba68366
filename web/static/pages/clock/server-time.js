// The server's time of day, as well as this device can know it.

export const ANSWER_MS = 3000; // A request with no answer by then is made again.

const KEPT = "tableside.clock-offset";
const RETRY_MS = 500;
const FIRST_COMPARISONS = 8;
const COMPARE_EVERY_MS = 10_000;
const MOST_DRIFT = 200e-6;
const SETTLES_MS = 60_000; // Until then, a move corrects the first guess and is no drift.
const DRIFT_SHOWS_AFTER_MS = 600_000;
const SET_ANEW_MS = 1000; // To be out by more, one of the two has had its time set.

/** @typedef {{at: number, ms: number}} Offset The server was `ms` ahead, `at` this device's time. */

export class ServerTime {
  #own;
  #storage;
  /** @type {{first: Offset, last: Offset} | null} */
  #known;

  // `own` gives this device's time of day. The offset is kept, so that a reload does not move it.
  /** @param {() => number} own @param {Pick<Storage, "getItem" | "setItem">} storage */
  constructor(own, storage) {
    this.#own = own;
    this.#storage = storage;
    this.#known = JSON.parse(storage.getItem(KEPT) ?? "null");
  }

  now() {
    const at = this.#own();
    return Math.round(at + this.#offset(at));
  }

  // Resolves once the time is known, and goes on comparing for as long as the page is open.
  /** @param {() => Promise<{now_ms: number}>} ask @param {(ms: number) => Promise<void>} pause */
  async keepUp(ask, pause) {
    const compare = () => this.compare(ask).catch(() => pause(RETRY_MS));
    while (!this.#known) await compare();
    (async () => {
      for (let count = 1; ; count++) {
        await compare();
        if (count >= FIRST_COMPARISONS) await pause(COMPARE_EVERY_MS);
      }
    })();
  }

  // Asks the server. The offset moves only as far as the answer proves it wrong, since each move is charged to
  // whoever's time is running, and a slow answer proves little.
  /** @param {() => Promise<{now_ms: number}>} ask */
  async compare(ask) {
    const asked = this.#own();
    const { now_ms: told } = await ask();
    const at = this.#own();
    const [least, most, expected] = [told - at, told - asked, this.#offset(at)];
    const last = { at, ms: Math.min(Math.max(expected, least), most) };
    const fresh = { at, ms: (least + most) / 2 };
    if (!this.#known || Math.abs(last.ms - expected) > SET_ANEW_MS) this.#known = { first: fresh, last: fresh };
    else this.#known.last = last;
    if (at - this.#known.first.at < SETTLES_MS) this.#known.first = { ...this.#known.first, ms: this.#known.last.ms };
    this.#storage.setItem(KEPT, JSON.stringify(this.#known));
  }

  // The last offset, carried on at the rate at which the two have drifted apart so far.
  /** @param {number} at */
  #offset(at) {
    if (!this.#known) return 0;
    const { first, last } = this.#known;
    const drift = last.at - first.at > DRIFT_SHOWS_AFTER_MS ? (last.ms - first.ms) / (last.at - first.at) : 0;
    return last.ms + Math.min(Math.max(drift, -MOST_DRIFT), MOST_DRIFT) * (at - last.at);
  }
}
