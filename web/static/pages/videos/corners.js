// The board's corners, tapped by hand on a video's first picture.

// Adds a corner. The fourth puts them in clockwise order, still starting along the same player's row.
/** @param {number[][]} corners @param {number[]} corner */
export function withCorner(corners, corner) {
  if (corners.length !== 3) return corners.length < 3 ? [...corners, corner] : corners;
  const [a, b, c] = corners;
  const isClockwise = (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]);
  return isClockwise ? [a, b, c, corner] : [b, a, corner, c];
}
