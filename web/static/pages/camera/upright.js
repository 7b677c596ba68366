// A phone that lies flat over the board turns its picture at the least tilt. This undoes every such turn.

const SETTLE_MS = 700; // The screen turns a moment before the camera's frames do.

// Degrees by which the device is turned anticlockwise. Some versions of Safari have the newer name backwards.
const screenAngle = () => window.orientation ?? screen.orientation?.angle ?? 0;

export class Upright {
  #first = null;
  #last = { angle: screenAngle(), since: -Infinity };

  // The quarter turns clockwise that bring this frame to lie as the first did; null while it cannot be told.
  turnsFor(video) {
    const [angle, isWide] = [screenAngle(), video.videoWidth > video.videoHeight];
    if (angle !== this.#last.angle) this.#last = { angle, since: performance.now() };
    if (performance.now() - this.#last.since < SETTLE_MS) return null;
    this.#first ??= { angle, isWide };
    const facesUser = video.srcObject.getVideoTracks()[0].getSettings().facingMode === "user";
    const turns = ((((angle - this.#first.angle) / 90) * (facesUser ? -1 : 1)) + 8) % 4;
    // A camera that does not turn with the screen keeps its shape, and is left alone.
    return (turns % 2 === 1) === (isWide !== this.#first.isWide) ? turns : 0;
  }
}
