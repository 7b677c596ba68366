// The types that the scripts' JSDoc comments use. Those of the server's JSON all come from api.d.ts.

import type * as api from "../api.js";

type PathKeys<R> = R extends `${string}<${infer Key}>${infer Rest}` ? Key | PathKeys<Rest> : never;
type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never;

declare global {
  type Route = keyof api.Routes;
  type FollowedRoute =
    "GET /api/table" | "GET /api/scoreboard" | "GET /api/director" | "GET /api/hall" | "GET /api/clock";
  type Answer<R extends Route> = api.Routes[R]["response"];
  interface Asking<R extends Route> {
    path?: Record<PathKeys<R>, string | number>;
    query?: string | URLSearchParams | Record<string, string>;
    body?: Exclude<api.Routes[R]["body"], Blob>;
    bytes?: Blob extends api.Routes[R]["body"] ? Blob | ArrayBuffer : never;
    signal?: AbortSignal;
    keepalive?: boolean;
  }

  type Child = Node | string | number | boolean | null | undefined | Child[];
  interface Handlers {
    onclick?: (event: MouseEvent) => unknown;
    onkeydown?: (event: KeyboardEvent) => unknown;
  }
  type Attributes = Handlers &
    Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
  type Pair = [number, number];

  type Player = api.Player;
  type Colours = api.ColoursJson;
  type Layout = api.LayoutJson;
  type Arrows = { player: number; moves: number[][] };
  type DrawnCube = { value: number; owner: number | null; offered?: boolean };
  interface DrawnBoard extends Pick<api.BoardJson, "player" | "names" | "look"> {
    checkers: number[][];
    cube?: DrawnCube | null;
    dice?: number[] | null;
    arrows?: Arrows;
    selected?: number | null;
    isTurned?: boolean;
    isMirrored?: boolean;
  }

  type Revision = Pick<SheetMatch, "id" | "revision">;
  type Action = Without<api.Action, "revision">;
  type ActionDetails<Name> = Omit<Extract<Action, { action: Name }>, "action" | "entry">;
  type Act = (action: Action) => Promise<boolean>;

  type Score = api.ScoreJson;
  type SheetMatch = api.LiveMatchJson | api.ReviewMatchJson;
  type ReviewMatch = api.ReviewMatchJson;
  type Walk = api.WalkJson;
  type SheetLine = api.LineJson;
  type TableMatch = api.LiveMatchJson;
  type SeatedView = api.TableJson & { match: TableMatch };
  type Guidance = api.GuidanceJson;
  type Announcement = Omit<api.AnnouncementJson, "kind"> & { kind: api.AnnouncementJson["kind"] | "remark" };
  type Seen = api.SeenJson;
  type Shot = api.ShotJson;
  type VideoChange = NonNullable<Asking<"POST /api/videos/<video>/change">["body"]>;
  type VideoMatch = Answer<"GET /api/videos/<video>/matches">["matches"][number];
  type Video = Answer<"GET /api/videos/<video>">;
  type AnalysisStatus = Answer<"GET /api/matches/<match_id>/analysis">;
  type Analysis = NonNullable<AnalysisStatus["analysis"]>;
  type Blunder = Analysis["blunders"][number];
  type PhotoReport = Answer<"POST /api/photo">;
  type RuleValues = Record<string, unknown>;
  type Trouble = {
    code: string;
    text: string;
    title?: string;
    isGrave?: boolean;
    link?: string;
    href?: string;
    offersRollsOnly?: boolean;
  };

  /** The ruling page's case. After a photo, nobody is on roll until the player says who. */
  type RulingCase = Omit<api.PageCaseJson, "checkers" | "player"> & { checkers: number[][]; player: Player | null };

  type OpenedEntry = Omit<api.EntryJson, "revision">;
  /** A turn being made up, as the entry route's parameters. */
  type Draft = Record<string, string>;
  type OnOpen = (key: string) => unknown;
  type OnTurn = (dice: number[], play: string) => unknown;
  interface Editor {
    /** Resolves to whether the edit was made. */
    send(action: Without<Extract<Action, { entry: string }>, "entry">): Promise<boolean>;
    /** After an edit: leaves the entry. */
    finish(): unknown;
    /** After an edit: shows the entry afresh. */
    stay(): unknown;
    /** Redraws for another player or roll of a turn being made up. */
    draft(changes: Draft): unknown;
  }
}
