// How the match stands, as the table's page and the filming phone both show it, with the ways to answer and mend.

import { drawDecisions, drawSummonButton } from "../../components/decisions.js";
import { drawScore } from "../../components/score.js";
import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";
import { askCaller } from "../../lib/caller.js";
import { $, dialogOf } from "../../lib/dom.js";
import { ignoreStrayClicks } from "../../lib/double-click.js";
import { PutBackGuide, putBack } from "./put-back.js";
import { drawStatusPanel } from "./status-panel.js";

export class Standing {
  /** @type {Revision | null} */
  #drawn = null;
  #guide = new PutBackGuide($("#restore"));
  #turnView = new TurnView({ onFinished: () => dialogOf("#turn").close(), onPutBack: putBack });

  constructor() {
    ignoreStrayClicks();
  }

  /** @param {string} key */
  openTurn = async (key) =>
    this.#drawn && (await this.#turnView.open(this.#drawn.id, key)) && dialogOf("#turn").showModal();

  /** @param {SeatedView} view @param {Parameters<typeof drawStatusPanel>[2]} look */
  draw(view, look) {
    const [{ match }, before] = [view, this.#drawn];
    this.#drawn = { id: match.id, revision: match.revision };
    if (match.id !== before?.id || match.revision !== before.revision) {
      askCaller();
      if (before && match.id !== before.id) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      if (dialogOf("#turn").open) this.#turnView.refresh();
    }
    drawScore($("#score"), match);
    drawStatusPanel(view, this.openTurn, look);
    drawDecisions($("#decisions"), match);
    drawSummonButton($("#summoning"), match);
    drawUndo($("#undoing"), match, match.last_step);
    this.#guide.draw(view);
  }
}
