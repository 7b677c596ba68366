// Where the walk goes next. Null stands for its end, where the score is compared.

/** @typedef {import("../../api.js").StopJson} Stop */

// The same stop in a newer list, whose places an edit may have shifted.
/** @param {Stop[]} stops @param {Stop | null} stop */
export const sameStop = (stops, stop) => stops.find(({ key }) => key === stop?.key);

// The next stop that is still in doubt. One that has gone leaves its place to the next.
/** @param {Stop[]} stops @param {Stop} from */
export function nextOpen(stops, from) {
  const first = (sameStop(stops, from)?.place ?? from.place - 1) + 1;
  return stops.find(({ place, is_settled }) => place >= first && !is_settled) ?? null;
}

/** @param {Stop[]} stops */
export const firstOpen = (stops) => stops.find(({ is_settled }) => !is_settled) ?? null;

// The stop before, settled or not.
/** @param {Stop[]} stops @param {Stop | null} from */
export const previous = (stops, from) => stops.findLast(({ place }) => !from || place < from.place);

// The first stop that an undo has opened again.
/** @param {Stop[]} before @param {Stop[]} after */
export const reopened = (before, after) =>
  after.find((stop) => !stop.is_settled && (sameStop(before, stop)?.is_settled ?? true));
