// What is keeping the table from following the game, worst first.

export const PATIENCE_MS = 2500; // Somebody who leans over the board for a moment is no trouble.

const since = new Map();

// Gives `found`, each with its `title`, `text`, `isGrave` and `link`, and whether more may follow with no news.
export function troubles({ camera, trouble, match }) {
  let isPending = false;
  const lasts = (name, isSo) => {
    if (!isSo) return since.delete(name) && false;
    if (!since.has(name)) since.set(name, performance.now());
    const hasLasted = performance.now() - since.get(name) >= PATIENCE_MS;
    isPending ||= !hasLasted;
    return hasLasted;
  };
  const isNeeded = Boolean(camera.source) && match.phase !== "over";
  const isFilming = isNeeded && !camera.problem;
  const isBlind = lasts("blind", isFilming && !camera.board_found);
  const hasAdvice = lasts("advice", isFilming && camera.advice.length > 0);
  const advice = hasAdvice ? camera.advice.join(" ") : "";
  const isVideo = camera.source === "file";
  const needsBoard = match.mode === "hands_free"; // Rolls can be read in a dice tray too.
  const link = "Set-up";
  const found = [
    trouble && { title: "Nothing is being saved", text: trouble, isGrave: true },
    isNeeded && camera.problem && !isVideo && { title: "No picture", text: camera.problem, isGrave: true, link },
    isNeeded && camera.problem && isVideo && { text: camera.problem },
    isBlind && needsBoard && { title: "The camera cannot see the board", text: advice, isGrave: true, link },
    isBlind && !needsBoard && { text: "No board is in view. Dice are read, but not where they land.", link },
    isNeeded && camera.mishap && { text: camera.mishap, link: "Report it", href: `/matches/${match.id}#report` },
    !isBlind && advice && { text: advice },
  ];
  return { found: found.filter(Boolean), isPending };
}
