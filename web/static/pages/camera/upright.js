// Undoes the turns that a phone lying flat over the board gives its picture at the least tilt.

const SETTLE_MS = 700; // The screen turns a moment before the camera's frames do.

// Degrees by which the device is turned anticlockwise. Some versions of Safari have the newer name backwards.
export const screenAngle = () => window.orientation ?? screen.orientation?.angle ?? 0;

export class Upright {
  /** @type {{angle: number, isWide: boolean} | null} */
  #first = null;

  /** @param {number} angle */
  constructor(angle) {
    this.last = { angle, sinceMs: -Infinity };
  }

  // The quarter turns clockwise that bring this frame to lie as the first did; null while it cannot be told.
  /** @param {{angle: number, isWide: boolean, facesUser: boolean}} frame @param {number} nowMs */
  turnsFor({ angle, isWide, facesUser }, nowMs) {
    if (angle !== this.last.angle) this.last = { angle, sinceMs: nowMs };
    if (nowMs - this.last.sinceMs < SETTLE_MS) return null;
    this.#first ??= { angle, isWide };
    const turns = (((angle - this.#first.angle) / 90) * (facesUser ? -1 : 1) + 8) % 4;
    // A camera that does not turn with the screen keeps its shape, and is left alone.
    return (turns % 2 === 1) === (isWide !== this.#first.isWide) ? turns : 0;
  }
}
