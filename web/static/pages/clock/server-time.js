// The server's time of day, as well as this device can know it.

export const ANSWER_MS = 3000; // A request with no answer by then is made again.

const KEPT = "tableside.clock-offset";
const RETRY_MS = 500;
const FIRST_COMPARISONS = 8;
const COMPARE_EVERY_MS = 10_000;

export class ServerTime {
  #own;
  #storage;
  /** @type {number | null} */
  #offset;

  // `own` gives this device's time of day. The offset is kept, so that a reload does not move it.
  /** @param {() => number} own @param {Pick<Storage, "getItem" | "setItem">} storage */
  constructor(own, storage) {
    this.#own = own;
    this.#storage = storage;
    this.#offset = JSON.parse(storage.getItem(KEPT) ?? "null");
  }

  now() {
    return Math.round(this.#own() + (this.#offset ?? 0));
  }

  // Resolves once the time is known, and goes on comparing for as long as the page is open.
  /** @param {() => Promise<{now_ms: number}>} ask @param {(ms: number) => Promise<void>} pause */
  async keepUp(ask, pause) {
    const compare = () => this.compare(ask).catch(() => pause(RETRY_MS));
    while (this.#offset === null) await compare();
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
    const [least, most] = [told - this.#own(), told - asked];
    const isKnown = this.#offset !== null && this.#offset > least - 1000 && this.#offset < most + 1000;
    this.#offset = isKnown ? Math.min(Math.max(this.#offset ?? 0, least), most) : (least + most) / 2;
    this.#storage.setItem(KEPT, String(this.#offset));
  }
}
