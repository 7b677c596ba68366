// Generated from the types in web/api by `python -m tools.contract`. Do not edit it.

/** Each JSON route, by method and path. An error is an ErrorJson. */
export interface Routes {
  "POST /api/caller": { body: VoiceRequest; response: CallerJson };
  "POST /api/camera": { body: CameraRequest; response: EmptyJson };
  "GET /api/cameras": { body: undefined; response: CamerasJson };
  "GET /api/clock": { body: undefined; response: ClockPageJson };
  "GET /api/clock/now": { body: undefined; response: ServerTimeJson };
  "POST /api/corners": { body: CornersRequest; response: EmptyJson };
  "GET /api/director": { body: undefined; response: DirectorJson };
  "GET /api/director/<match_id>/entries/<key>/film": { body: undefined; response: FilmJson };
  "GET /api/director/<match_id>/entries/<key>/pictures": { body: undefined; response: EntryPicturesJson };
  "POST /api/event": { body: EventRequest; response: EmptyJson };
  "POST /api/event/preview": { body: RoundRequest; response: RoundJson };
  "POST /api/event/round": { body: RoundRequest; response: RoundJson };
  "POST /api/frames": { body: Blob; response: AdviceJson };
  "GET /api/hall": { body: undefined; response: HallJson };
  "POST /api/imports": { body: Blob; response: ImportedJson };
  "POST /api/matches": { body: NewMatchRequest; response: StartedJson };
  "DELETE /api/matches/<match_id>": { body: undefined; response: EmptyJson };
  "GET /api/matches/<match_id>": { body: undefined; response: ReviewMatchJson };
  "POST /api/matches/<match_id>/actions": { body: Action; response: ActedJson };
  "DELETE /api/matches/<match_id>/analysis": { body: undefined; response: AnalysisStatusJson };
  "POST /api/matches/<match_id>/analysis": { body: undefined; response: AnalysisStatusJson };
  "GET /api/matches/<match_id>/analysis": { body: undefined; response: AnalysisStatusJson };
  "GET /api/matches/<match_id>/call/pictures": { body: undefined; response: CallPicturesJson };
  "GET /api/matches/<match_id>/check": { body: undefined; response: WalkJson };
  "GET /api/matches/<match_id>/check/<key>": { body: undefined; response: OpenedStopJson };
  "GET /api/matches/<match_id>/entries/<key>": { body: undefined; response: EntryJson };
  "GET /api/matches/<match_id>/entries/<key>/film": { body: undefined; response: FilmJson };
  "GET /api/matches/<match_id>/entries/<key>/pictures": { body: undefined; response: EntryPicturesJson };
  "GET /api/matches/<match_id>/footage": { body: undefined; response: FootageJson };
  "DELETE /api/matches/<match_id>/pictures": { body: undefined; response: EmptyJson };
  "GET /api/matches/<match_id>/pictures": { body: undefined; response: SizeJson };
  "POST /api/matches/<match_id>/put-back": { body: PutBackRequest; response: EmptyJson };
  "POST /api/matches/<match_id>/put-back/play-on": { body: PlayOnRequest; response: EmptyJson };
  "POST /api/matches/<match_id>/resume": { body: undefined; response: EmptyJson };
  "POST /api/matches/<match_id>/score-comparison": { body: ScoreRequest; response: ComparisonJson };
  "POST /api/phones": { body: PhonesRequest; response: PhonesJson };
  "POST /api/photo": { body: Blob; response: PhotoJson };
  "DELETE /api/pictures": { body: ClearPicturesRequest; response: SizeJson };
  "GET /api/players": { body: undefined; response: NamesJson };
  "POST /api/players/merge": { body: SpellingRequest; response: EmptyJson };
  "POST /api/players/unmerge": { body: UnmergeRequest; response: EmptyJson };
  "POST /api/position": { body: PositionRequest; response: CaseJson };
  "DELETE /api/put-back": { body: undefined; response: EmptyJson };
  "POST /api/put-back/turn": { body: undefined; response: EmptyJson };
  "POST /api/quit": { body: undefined; response: EmptyJson };
  "POST /api/ruling": { body: RulingRequest; response: RulingJson };
  "GET /api/scoreboard": { body: undefined; response: ScoreboardJson };
  "POST /api/scoreboard/readers": { body: AllowedOriginsRequest; response: AllowedOriginsJson };
  "GET /api/table": { body: undefined; response: TableJson };
  "POST /api/tables": { body: TableRequest; response: ListedTableJson };
  "GET /api/tables": { body: undefined; response: TablesJson };
  "DELETE /api/tables/<table_id>": { body: undefined; response: EmptyJson };
  "POST /api/tables/<table_id>": { body: TableRequest; response: ListedTableJson };
  "POST /api/unpair": { body: undefined; response: EmptyJson };
  "POST /api/videos": { body: NewVideoRequest; response: Video };
  "GET /api/videos": { body: undefined; response: VideosJson };
  "GET /api/videos/<video>": { body: undefined; response: Video };
  "DELETE /api/videos/<video>": { body: undefined; response: EmptyJson };
  "POST /api/videos/<video>/cancel": { body: undefined; response: EmptyJson };
  "POST /api/videos/<video>/change": { body: ChangeVideoRequest; response: EmptyJson };
  "PUT /api/videos/<video>/files/<index>/<at>": { body: Blob; response: Video };
  "POST /api/videos/<video>/make-do": { body: undefined; response: EmptyJson };
  "GET /api/videos/<video>/matches": { body: undefined; response: VideoMatchesJson };
  "POST /api/videos/<video>/start": { body: ReadVideoRequest; response: EmptyJson };
}

/** The JSON in the templates' data- attributes. */
export interface Embedded {
  "anywhere": DiceAnywhereJson;
  "case": PageCaseJson;
  "form": SettingsJson;
  "presets": Record<string, HouseRules>;
}

/** The JSON in the headers of GET /api/picture. */
export interface JsonHeaders {
  "Tableside-Seen": SeenJson;
}

export type Action =
  | OpeningAction
  | RollAction
  | PlayAction
  | DoubleAction
  | TakeAction
  | PassAction
  | BeaverAction
  | ResignAction
  | GameWonAction
  | ReplayAction
  | StandAction
  | OverruleAction
  | DiceAnywhereAction
  | AnswerAction
  | EndAction
  | UndoAction
  | DismissAction
  | AdjustAction
  | SettingsAction
  | PositionAction
  | CheckAction
  | CorrectAction
  | InsertAction
  | StrikeAction
  | ConfirmAction
  | SummonAction
  | WithdrawSummonsAction
  | PenaltyAction
  | ForfeitAction
  | WarnAction
  | BreakAction
  | NoteAction
  | AddTimeAction
  | ImposeClockAction
  | AttendAction
  | OverruleCallAction
  | TakeBackAction
  | PressAction
  | PauseAction
  | ResumeAction
  | RestartDelayAction
  | LiftedEarlyAction
  | ClaimTimeAction
  | UndoClockAction;

/** With `reach`, the action was not taken, and these say what else it would change. */
export interface ActedJson {
  revision: number;
  reach?: string[];
}

export interface AddTimeAction {
  action: "add_time";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  player: Player;
  seconds: number;
}

export interface AdjustAction {
  action: "adjust";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  names: string[];
  mode: Mode;
  silent?: boolean;
}

/** What a phone's owner should know about the view. */
export interface AdviceJson {
  advice: string[];
}

export interface AllowedOriginsJson {
  sites: string[];
}

/** Spaces or commas keep the sites apart. */
export interface AllowedOriginsRequest {
  sites: string;
}

export interface AnalysisJson {
  names: string[];
  engine: string;
  pr: (number | null)[];
  overall: RatingJson[];
  checkers: RatingJson[];
  cube: RatingJson[];
  luck: number[];
  blunders: BlunderJson[];
  chances: ChanceJson[];
  notes: string[];
  not_rated: number;
  warnings: AnalysisWarning[];
  checked: boolean;
}

/** It has an `analysis` when it is "done". */
export interface AnalysisStatusJson {
  state: "done" | "failed" | "outdated" | "playing" | "ready" | "running" | "unavailable";
  revision: number;
  progress: number;
  message: string | null;
  analysis: AnalysisJson | null;
}

export interface AnalysisWarning {
  code: WarningCode;
  t: number;
  until: number | null;
  text: string;
}

export interface AnnouncementJson {
  key: string;
  kind: "call" | "play" | "question";
  text: string;
}

/** With no `choice`, the question is skipped. */
export interface AnswerAction {
  action: "answer";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  question: number;
  choice?: number | null;
}

/** One checker to move. Its ends are in the camera's pixels. */
export interface Arrow {
  player: Player;
  text: string;
  start_px: [number, number];
  end_px: [number, number];
  radius_px: number;
  is_done: boolean;
}

/** Closes the players' summons. */
export interface AttendAction {
  action: "attend";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
}

/** Who throws through a baffle box, and so into whichever half it stands in. */
export type BaffleBox = "none" | "light" | "dark" | "both";

export interface BarCounts {
  light: number;
  dark: number;
}

export interface BeaverAction {
  action: "beaver";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

/** `board` is as the decision was faced. */
export interface BlunderJson {
  game: number;
  turn: number;
  player: number;
  loss: number;
  kind: "checkers" | "cube";
  dice: number[] | null;
  xgid: string;
  played: string;
  best: string;
  played_moves: [number, number][];
  best_moves: [number, number][];
  event: number;
  play_event: number | null;
  inferred: boolean;
  entry: string;
  board: BoardJson;
  photo: string | null;
}

export interface BoardJson {
  checkers: [number[], number[]];
  player: Player;
  names: [string, string];
  look: LookJson;
  cube: CubeJson | null;
  dice: number[] | null;
  arrows?: MovesJson;
}

export interface BreakAction {
  action: "break";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  player?: Player | null;
  minutes?: number;
}

export interface CallActionJson {
  action: "dice_anywhere" | "overrule" | "replay" | "stand";
}

export interface CallButtonJson {
  label: string;
  action: CallActionJson;
}

/** `entry` and `before` are those of an illegal play. */
export interface CallJson {
  id: number;
  title: string;
  is_fault: boolean;
  rests_on: string | null;
  sentence: string;
  photo: string | null;
  actions: CallButtonJson[];
  entry: string | null;
  before: BoardJson | null;
}

/** `entry` is the key of the turn or throw that is called. A remark has none. */
export interface CallPicturesJson {
  pictures: ShotJson[];
  has_film: boolean;
  has_page: boolean;
  entry: string | null;
}

/** When it becomes too late to have an illegal play replayed. */
export type CallWindow = "until_roll" | "until_play";

/** `is_play` is true for a turn with a roll, whose play the director may give. */
export interface CalledLineJson {
  key: string;
  player: Player | null;
  dice: string;
  text: string;
  tags: string[];
  marks: MarkJson[];
  origin: Origin | null;
  t: number | null;
  at: number | null;
  doubt: DoubtJson | null;
  clock_s: number | null;
  sentences: string[];
  rests_on: string | null;
  may_overrule: boolean;
  is_play: boolean;
}

/** `say` is all that was given to this page and still holds, the most urgent first. Each is said once. */
export interface CallerJson {
  is_speaker: boolean;
  say: AnnouncementJson[];
}

export interface CameraBriefJson {
  state: "none" | "trouble" | "watching";
  text: string;
}

export interface CameraRequest {
  source: string;
  phone?: string | null;
}

export interface CameraState {
  source: string;
  name: string;
  problem: string | null;
  advice: string[];
  board_found: boolean;
  corners_by_hand: boolean;
  mishap: string | null;
  is_demo: boolean;
  slowed: string | null;
}

export interface CamerasJson {
  cameras: FoundCameraJson[];
}

/** A position with its score, cube and house rules. */
export interface CaseJson {
  checkers: [number[], number[]];
  player: Player;
  dice: string;
  play: string;
  length: number;
  score: [number, number];
  cube: number;
  owner: Player | null;
  crawford: boolean;
  doubled: boolean;
  cube_limit: number | null;
  rules: HouseRules;
}

export interface ChanceJson {
  game: number;
  turn: number | null;
  event: number | null;
  win_game: number;
  win_match: number | null;
  entry: string;
}

/** The settings are those of `match`, or else of all. `split_at` and `join_at` are times of games. */
export interface ChangeVideoRequest {
  names?: string[] | null;
  length?: number | null;
  score?: number[] | null;
  rules?: HouseRulesRequest | string | null;
  post_crawford?: boolean | null;
  match?: number | null;
  order?: number[] | null;
  split_at?: number | null;
  join_at?: number | null;
}

/** `score` is the players' own. A detail that is left out stays as it is, and an empty one is removed. */
export interface CheckAction {
  action: "check";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  score: number[];
  date?: string | null;
  event?: string | null;
  round?: string | null;
  site?: string | null;
  transcriber?: string | null;
}

/** `player` claims the match, as the opponent's reserve is empty. */
export interface ClaimTimeAction {
  action: "claim_time";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

export interface ClearPicturesRequest {
  days: number;
}

/** The clock as of `now_ms`. While it is `stopped`, `turn` is whose time it will be. */
export interface ClockJson {
  left_s: [number, number];
  delay_left_s: number;
  running: Player | null;
  turn: Player | null;
  stopped: ClockStop[];
  text: string | null;
  delay_s: number;
  out_of_time: Player[];
  without_delay: Player[];
  offender: Player | null;
  now_ms: number;
}

export interface ClockPageJson {
  version: string;
  match: ClockedMatchJson | null;
}

/** What `undo_clock` would take back, and the clock once it has. */
export interface ClockStepJson {
  id: number;
  key: string;
  clock_without: ClockJson;
}

/** Why the clock is not running. */
export type ClockStop = "between_games" | "pause" | "break" | "director" | "invalid_throw" | "illegal_play" | "match_over";

/** `clock` is as of its last event. `keys` are those of its latest, and `ending` is a result to undo. */
export interface ClockedMatchJson {
  id: number;
  revision: number;
  names: [string, string];
  colours: ColoursJson | null;
  score: [number, number];
  length: number;
  terms: [string, string];
  headline: string;
  call: string | null;
  may_let_stand: boolean;
  lacks_result: boolean;
  worths: number[];
  ending: StepJson | null;
  clock: ClockJson;
  keys: string[];
  last_step: ClockStepJson | null;
  delay_restarts: boolean;
  lifting_costs_delay: boolean;
  has_director: boolean;
  is_summoned: boolean;
  decision: string | null;
}

export interface ColoursJson {
  felt: [number, number, number];
  points: [[number, number, number], [number, number, number]];
  checkers: [[number, number, number], [number, number, number]];
}

/** `score` is the record's after the game. `mend` would make the final scores agree. */
export interface ComparedGameJson {
  number: number;
  key: string;
  result: string;
  score: [number, number];
  hint: string | null;
  mend: OptionJson | null;
}

export interface ComparisonJson {
  agrees: boolean;
  verdict: string;
  hints: string[];
  games: ComparedGameJson[];
}

/** Vouches for a turn as it stands, which closes any question about it. */
export interface ConfirmAction {
  action: "confirm";
  revision: number;
  ask_first?: boolean;
  entry: string;
}

/** With no corners, the board is found unaided. */
export interface CornersRequest {
  corners?: number[][] | null;
}

/** A turn takes `dice`, `play`, `player` or `answer`; a throw `dice`; a result `winner` and `points`. */
export interface CorrectAction {
  action: "correct";
  revision: number;
  ask_first?: boolean;
  entry: string;
  dice?: number[] | null;
  play?: string | null;
  player?: Player | null;
  answer?: TurnKind | null;
  winner?: Player | null;
  points?: number | null;
}

export interface CubeActionJson {
  action: "beaver" | "double" | "pass" | "take";
  player: Player;
}

export interface CubeButtonJson {
  label: string;
  action: CubeActionJson;
}

export interface CubeJson {
  value: number;
  owner: Player | null;
  offered: boolean;
}

/** `text` says who decided what, and why. On the score sheet it comes `after` that entry, or first. */
export interface DecisionJson {
  id: number;
  action: string;
  text: string;
  after: string | null;
  at: number | null;
  is_news: boolean;
}

export interface DecisionTimeJson {
  player: Player;
  clock_s: number;
}

/** Changes the house rules so, and lets a throw count that was called for where it lies. */
export interface DiceAnywhereAction {
  action: "dice_anywhere";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

/** The house rules under which dice count wherever they lie flat. */
export interface DiceAnywhereJson {
  roll_half: RollHalf;
  split_dice: boolean;
  dice_on_checkers: boolean;
}

/** `match` is that of the request's `table`. `queue` has the oldest first. */
export interface DirectorJson {
  version: string;
  match: DirectorMatchJson | null;
  table: number;
  tables: DirectorTableJson[];
  queue: QueuedJson[];
}

/** `calls` has the latest first, and `doubts` are the open questions. */
export interface DirectorMatchJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  length: number;
  game: number;
  crawford: boolean;
  cube: CubeJson | null;
  last_play: LastPlayJson | null;
  last_result: LastResultJson | null;
  xgid: string | null;
  on_turn: Player | null;
  stage: Stage;
  to_act: Player | null;
  headline: string;
  dice: number[] | null;
  pips: [number, number] | null;
  colours: ColoursJson | null;
  board: BoardJson | null;
  clock: ClockJson | null;
  winner: Player | null;
  id: number;
  revision: number;
  silent: boolean;
  calls: CalledLineJson[];
  doubts: string[];
  lapses: string[];
  decisions: DecisionJson[];
  breaks: string[];
}

export interface DirectorTableJson {
  id: number;
  name: string;
  camera: CameraBriefJson;
  match: MatchBriefJson | null;
}

/** `flag` is the index of one that `is_stray`. */
export interface DismissAction {
  action: "dismiss";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  flag: number;
}

export interface DoubleAction {
  action: "double";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

export interface DoubleRulingJson {
  allowed: boolean;
  sentence: string;
  rests_on: string;
}

/** Why a turn may not be what was played. Of several, the first listed here is given. */
export type Doubt = "gap" | "unknown_roll" | "asked" | "placed" | "unanswered" | "worked_out" | "warned" | "misfit";

/** Why a line may not be what was played. `code` is a `Doubt`, or "presumed" for a result. */
export interface DoubtJson {
  code: string;
  text: string;
}

/** The request was carried out. */
export type EmptyJson = Record<string, never>;

/** Ends the session by agreement. */
export interface EndAction {
  action: "end";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

/** `warnings` are the notes but for the `confirmation`. A throw has none of the optional keys. */
export interface EntryJson {
  key: string;
  player: Player | null;
  dice: string;
  text: string;
  tags: string[];
  marks: MarkJson[];
  origin: Origin | null;
  t: number | null;
  at: number | null;
  doubt: DoubtJson | null;
  clock_s: number | null;
  title: string;
  match: number;
  revision: number;
  names: [string, string];
  is_played: boolean;
  notes: string[];
  warnings: string[];
  photos: PhotoLinkJson[];
  can: ("dispute" | "insert" | "play" | "player" | "result" | "roll" | "strike")[];
  rests_on: string | null;
  board?: BoardJson | null;
  before?: BoardJson;
  roll?: string | null;
  plays?: string[];
  likeliest?: ReadingJson[];
  answers?: TurnKind[];
  confirmation?: string | null;
  is_roll_unknown?: boolean;
  is_gap?: boolean;
  fillings?: FillingJson[];
  mover?: Player;
  results?: ResultChoiceJson[];
}

export interface EntryPicturesJson {
  pictures: ShotJson[];
  has_film: boolean;
  has_page: boolean;
}

/** The request has changed nothing. */
export interface ErrorJson {
  error: string;
  code: string;
}

/** `name` or `round` may be empty. `title` has both, as words to show. */
export interface EventJson {
  name: string;
  round: string;
  title: string;
}

/** With both empty there is no event. */
export interface EventRequest {
  name?: string;
  round?: string;
}

/** A turn with which a gap may have begun. */
export interface FillingJson {
  dice: number[];
  play: string;
  turns_left: number;
}

export interface FilmJson {
  pictures: ShotJson[];
  moments: MomentJson[];
}

export interface FlagJson {
  text: string;
  entry: string | null;
  is_stray: boolean;
}

export interface FootageJson {
  parts: FootagePartJson[];
  problems: string[];
  unplaced: string[];
  video: string | null;
  is_unread: boolean;
  is_outdated: boolean;
}

/** One file. `start` is in seconds of the match's time. */
export interface FootagePartJson {
  url: string;
  start: number;
  seconds: number;
}

export interface ForfeitAction {
  action: "forfeit";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  player: Player;
}

export interface FoundCameraJson {
  index: number;
  name: string;
}

/** `times` are those of decisions that have no entry. */
export interface GameJson {
  title: string;
  entries: LineJson[];
  times: DecisionTimeJson[];
}

/** States a game's result, as a match that keeps only dice and score needs. */
export interface GameWonAction {
  action: "game_won";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
  points: number;
}

/** The way back to the position before `entry`. `earlier` and `later` are the neighbouring keys. */
export interface GuidanceJson {
  entry: string;
  title: string;
  earlier: string | null;
  later: string | null;
  arrows: Arrow[];
  unseen_px: [number, number][];
  box_px: [number, number, number, number] | null;
  is_right: boolean;
  is_over: boolean;
  turns_lost: number;
  score: [number, number];
  board: BoardJson;
  next: string;
  roll: string | null;
  cube: string;
}

export interface HallJson {
  version: string;
  event: EventJson | null;
  tables: HallTableJson[];
}

/** `ending` says how it was won, if not on the board. */
export interface HallMatchJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  colours: ColoursJson | null;
  clock: ClockJson | null;
  winner: Player | null;
  ending: string | null;
}

export interface HallTableJson {
  id: number;
  name: string;
  stale: boolean;
  match: HallMatchJson | null;
}

/** The defaults are the traditional rules. A choice may be given as its text, such as "left". */
export interface HouseRules {
  cube: boolean;
  triple_win: boolean;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
  automatic_doubles: number;
  opening_rethrow: boolean;
  dice_on_checkers: boolean;
  roll_half: RollHalf;
  split_dice: boolean;
  shared_dice: boolean;
  illegal_plays: IllegalPlays;
  call_window: CallWindow;
  premature_rolls: PrematureRolls;
  early_with_one_pair: boolean;
  early_doubles_stand: boolean;
  double_after_throw: boolean;
  concede_in_contact: boolean;
  penalties_decide: boolean;
  baffle_box: BaffleBox;
  no_hit_and_run: boolean;
  no_wasted_pips: boolean;
  aids: boolean;
  book: RuleBook;
}

/** A rule that is left out is as in `preset`, or else in the preset of `book`, or else traditional. */
export interface HouseRulesRequest {
  preset?: string | null;
  cube?: boolean | null;
  triple_win?: boolean | null;
  crawford?: boolean | null;
  jacoby?: boolean | null;
  beavers?: boolean | null;
  automatic_doubles?: number | null;
  opening_rethrow?: boolean | null;
  dice_on_checkers?: boolean | null;
  roll_half?: RollHalf | null;
  split_dice?: boolean | null;
  shared_dice?: boolean | null;
  illegal_plays?: IllegalPlays | null;
  call_window?: CallWindow | null;
  premature_rolls?: PrematureRolls | null;
  early_with_one_pair?: boolean | null;
  early_doubles_stand?: boolean | null;
  double_after_throw?: boolean | null;
  concede_in_contact?: boolean | null;
  penalties_decide?: boolean | null;
  baffle_box?: BaffleBox | null;
  no_hit_and_run?: boolean | null;
  no_wasted_pips?: boolean | null;
  aids?: boolean | null;
  book?: RuleBook | null;
}

export type IllegalPlays = "condone" | "replay";

/** `new` is false for a file that was imported before. */
export interface ImportedJson {
  id: number;
  new: boolean;
  notes: string[];
}

/** Brings in a clock between games. What `clock` leaves out is the usual for the present score. */
export interface ImposeClockAction {
  action: "impose_clock";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  clock?: TimeControlRequest | null;
}

/** Before `entry` go either `dice` and `play`, or the player's double and its `answer`. */
export interface InsertAction {
  action: "insert";
  revision: number;
  ask_first?: boolean;
  entry: string;
  player: Player;
  dice?: number[] | null;
  play?: string | null;
  answer?: TurnKind | null;
}

export interface LastPlayJson {
  key: string;
  player: Player;
  dice: number[] | null;
  text: string;
}

export interface LastResultJson {
  key: string;
  game: number;
  winner: Player | null;
  points: number | null;
  text: string;
}

/** One way round that a board can lie. `slots` has the slot of each of Light's points, from 1 to 24. */
export interface LayoutJson {
  near: Player;
  home_right: boolean;
  slots: number[];
}

export type Lie = "flat" | "cocked" | "on_checker" | "on_rim" | "off_board";

/** `player` lifted the dice before the opponent's press. */
export interface LiftedEarlyAction {
  action: "lifted_early";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

/** One line of the score sheet. `t` is on the camera's clock, and `at` in seconds since 1970. */
export interface LineJson {
  key: string;
  player: Player | null;
  dice: string;
  text: string;
  tags: string[];
  marks: MarkJson[];
  origin: Origin | null;
  t: number | null;
  at: number | null;
  doubt: DoubtJson | null;
  clock_s: number | null;
}

export interface LineProblemJson {
  line: number | null;
  text: string;
  problem: string;
}

/** `match` is the id of the match that is at it. */
export interface ListedTableJson {
  id: number;
  name: string;
  match: number | null;
}

/** A remark `is_routine` if it only confirms an ordinary play. A resignation is a win and its points. */
export interface LiveMatchJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  length: number;
  game: number;
  crawford: boolean;
  cube: CubeJson | null;
  last_play: LastPlayJson | null;
  last_result: LastResultJson | null;
  xgid: string | null;
  on_turn: Player | null;
  stage: Stage;
  to_act: Player | null;
  headline: string;
  dice: number[] | null;
  pips: [number, number] | null;
  colours: ColoursJson | null;
  board: BoardJson | null;
  clock: ClockJson | null;
  winner: Player | null;
  id: number;
  revision: number;
  games: GameJson[];
  questions: QuestionJson[];
  flags: FlagJson[];
  unfinished: string | null;
  last_step: StepJson | null;
  last_edit: StepJson | null;
  decisions: DecisionJson[];
  summons: SummonsJson | null;
  phase: Phase;
  mode: Mode;
  silent: boolean;
  opening_rethrow: boolean;
  remark: string;
  is_routine: boolean;
  cannot_move: boolean;
  call: CallJson | null;
  cube_actions: CubeButtonJson[];
  resignations: [Win, number][] | null;
  may_end: boolean;
  game_points: number[];
  other_rolls: OtherRollsJson | null;
  too_early: TooEarlyJson | null;
  has_director: boolean;
}

/** How the board lies before the camera, and its colours. */
export interface LookJson {
  near: Player;
  home_right: boolean;
  colours: ColoursJson | null;
}

/** One of a line's tags, with its code. */
export interface MarkJson {
  code: "gap" | "illegal" | "inferred" | "invalid" | "misfit" | "overruled" | "replayed" | "suspected" | "uncounted";
  text: string;
}

export interface MatchBriefJson {
  id: number;
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  headline: string;
  clock: ClockJson | null;
  winner: Player | null;
  calls: number;
  lapses: number;
}

/** How much the camera does. */
export type Mode = "hands_free" | "tapped_plays" | "rolls_only";

export interface MomentJson {
  t: number | null;
  what: string;
}

/** A play's arrows, each from and to in the player's own numbers. */
export interface MovesJson {
  player: Player;
  moves: [number, number][];
}

export interface NamesJson {
  names: string[];
}

/** An empty name stands for the colour of the checkers. */
export interface NewMatchRequest {
  length: number;
  rules?: HouseRulesRequest | string | null;
  score?: number[] | null;
  post_crawford?: boolean;
  mode?: Mode | null;
  silent?: boolean;
  clock?: boolean | TimeControlRequest | null;
  names: string[];
}

/** The files in order. If `unattended`, they are put in order by what they say, and read at once. */
export interface NewVideoRequest {
  files: VideoFileRequest[];
  unattended?: boolean;
}

export interface NoteAction {
  action: "note";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
}

/** `agree` leaves the entry as it stands. `others` are what else it may have been, the likeliest first. */
export interface OpenedStopJson {
  game: string;
  question: string | null;
  agree: OptionJson | null;
  others: OptionJson[];
}

/** `dice` has Light's die and then Dark's. */
export interface OpeningAction {
  action: "opening";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  dice: number[];
}

/** A button, and the action that it sends. */
export interface OptionJson {
  label: string;
  action: AnswerAction | ConfirmAction | CorrectAction;
}

/** How a turn came to be on record as it is. */
export type Origin = "seen" | "worked_out" | "entered" | "edited" | "confirmed";

/** What the roll that is still to be played most likely was, if it was misread. */
export interface OtherRollsJson {
  entry: string;
  rolls: [number, number][];
}

/** Lets the throw that was called count. */
export interface OverruleAction {
  action: "overrule";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

/** Sets aside the call on `entry`, by default the open one. `play` is what was really played. */
export interface OverruleCallAction {
  action: "overrule_call";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  entry?: string | null;
  play?: string | null;
}

/** The case that the ruling page opens with. */
export interface PageCaseJson {
  checkers: [number[], number[]];
  player: Player;
  dice: string;
  play: string;
  length: number;
  score: [number, number];
  cube: number;
  owner: Player | null;
  crawford: boolean;
  doubled: boolean;
  cube_limit: number | null;
  rules: HouseRules;
  names: [string, string];
  look: LookJson;
  layouts: LayoutJson[];
}

/** `match` is its id, once it is set. `replaces` is the unfinished match that has its table. */
export interface PairedMatchJson {
  line: number;
  table: number;
  table_name: string;
  is_new_table: boolean;
  players: PairedNameJson[];
  length: number;
  match: number | null;
  replaces: number | null;
  notes: string[];
}

/** `near` are known players whom a name that is not known may be meant for. */
export interface PairedNameJson {
  pasted: string;
  name: string;
  is_known: boolean;
  near: string[];
}

export interface PassAction {
  action: "pass";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

export interface PauseAction {
  action: "pause";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
  reason?: "between_games" | "break" | "director" | "pause";
}

/** `player` is at fault, and the opponent gets the `points`. */
export interface PenaltyAction {
  action: "penalty";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  player: Player;
  points: number;
}

/** Where the game stands by the rules, which decides what may be entered next. */
export type Phase = "opening" | "to_roll" | "to_play" | "doubled" | "over";

export interface PhonesJson {
  allowed: boolean;
}

export interface PhonesRequest {
  allowed: boolean;
}

export interface PhotoDie {
  value: number | null;
  x: number;
  y: number;
  confidence: number;
  state: Lie;
}

/** A picture that shows no position gets 422, with `error` and `code` beside the other keys. */
export interface PhotoJson {
  sure: boolean;
  dice: PhotoDie[];
  roll: number[] | null;
  verdict: Verdict | null;
  reason: Reason | null;
  sentence: string;
  corners: [[number, number], [number, number], [number, number], [number, number]] | null;
  light: number[] | null;
  dark: number[] | null;
  bar: BarCounts | null;
  hidden: number[] | null;
  doubtful: number[] | null;
  advice: string[];
  file: null;
  view?: PhotoViewJson;
  error?: string;
  code?: string;
}

export interface PhotoLinkJson {
  caption: string;
  url: string;
}

export interface PhotoThrowJson {
  verdict: Verdict | null;
  sentence: string;
}

/** The board as if from above, and the verdict had either player thrown. */
export interface PhotoViewJson {
  picture: string;
  colours: ColoursJson | null;
  throws: Record<string, PhotoThrowJson>;
}

export interface PlayAction {
  action: "play";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
  play: string;
}

export interface PlayOnRequest {
  revision: number;
  entry: string;
  keep_roll?: boolean;
}

export interface PlayRulingJson {
  legal: boolean;
  sentence: string;
  rests_on: string | null;
}

/** Light is the first player named, and the left column of a match file. */
export type Player = 0 | 1;

export interface PositionAction {
  action: "position";
  checkers: number[][];
  player: Player;
  length: number;
  score: number[];
  cube: number;
  owner?: Player | null;
  cube_limit?: number | null;
  crawford?: boolean;
  doubled?: boolean;
  rules?: HouseRulesRequest | string | null;
  dice?: string | null;
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

/** `text` is an XGID or a GNU Backgammon ID. */
export interface PositionRequest {
  text: string;
}

/** What becomes of a roll made before the opponent's turn has ended. */
export type PrematureRolls = "void" | "stand" | "opponent_chooses";

/** `player` ends their turn, and starts the opponent's time. */
export interface PressAction {
  action: "press";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

/** `offer` says why the board may need putting back. */
export interface PutBackJson {
  offer: string | null;
  offer_code: string | null;
  guidance: GuidanceJson | null;
}

export interface PutBackRequest {
  entry?: string | null;
}

export interface QuestionJson {
  id: number;
  text: string;
  choices: string[];
  photo: string | null;
  entry: string | null;
}

/** A summons or an open call. `entry` and `board` are the turn or throw that it is about. */
export interface QueuedJson {
  kind: "call" | "summons";
  table: number;
  match: number;
  revision: number;
  names: [string, string];
  at: number | null;
  title: string;
  entry: CalledLineJson | null;
  board: BoardJson | null;
}

export interface RatingJson {
  pr: number | null;
  decisions: number;
  loss: number;
  partial: boolean;
  shown: string;
}

export interface ReadVideoRequest {
  names?: string[] | null;
  length?: number | null;
  score?: number[] | null;
  rules?: HouseRulesRequest | string | null;
  post_crawford?: boolean | null;
  corners?: number[][] | null;
  time_lapse?: boolean | null;
  again?: boolean;
}

/** A roll and a play that a turn may have been. */
export interface ReadingJson {
  dice: number[];
  play: string;
}

/** Why a throw does not count. Of several faults, the first listed here is given. */
export type Reason = "off_board" | "one_die" | "extra_dice" | "cocked" | "on_checker" | "split" | "wrong_side" | "premature";

/** Has the illegal play that was called played again. */
export interface ReplayAction {
  action: "replay";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

export interface ResignAction {
  action: "resign";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
  win: Win;
}

/** After an invalid throw that no camera called. */
export interface RestartDelayAction {
  action: "restart_delay";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
}

export interface ResultChoiceJson {
  label: string;
  winner: Player;
  points: number;
}

export interface ResumeAction {
  action: "resume";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
}

/** `summary` leaves out the warnings, and is null for a record with nothing to say of itself. */
export interface ReviewMatchJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  length: number;
  game: number;
  crawford: boolean;
  cube: CubeJson | null;
  last_play: LastPlayJson | null;
  last_result: LastResultJson | null;
  xgid: string | null;
  on_turn: Player | null;
  stage: Stage;
  to_act: Player | null;
  headline: string;
  dice: number[] | null;
  pips: [number, number] | null;
  colours: ColoursJson | null;
  board: BoardJson | null;
  clock: ClockJson | null;
  winner: Player | null;
  id: number;
  revision: number;
  games: GameJson[];
  questions: QuestionJson[];
  flags: FlagJson[];
  unfinished: string | null;
  last_step: StepJson | null;
  last_edit: StepJson | null;
  decisions: DecisionJson[];
  summons: SummonsJson | null;
  settings: SettingsJson;
  unfinished_line: LineJson | null;
  turns: number;
  seen: number;
  doubts: Record<string, Doubt>;
  warnings: WarningJson[];
  summary: string | null;
  checked: boolean;
  details: Record<string, string>;
}

export interface RollAction {
  action: "roll";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
  dice: number[];
}

/** The half of the board to throw into, as the roller sees it. */
export type RollHalf = "right" | "left" | "either";

/** What was understood. With any `problems` the round cannot be set. */
export interface RoundJson {
  plan: string;
  event: EventJson | null;
  matches: PairedMatchJson[];
  byes: PairedNameJson[];
  left_out: string[];
  warnings: string[];
  problems: LineProblemJson[];
}

/** With no `event`, it stays as it is. `replace` has the unfinished matches that may make way. */
export interface RoundRequest {
  length: number;
  rules?: HouseRulesRequest | string | null;
  score?: number[] | null;
  post_crawford?: boolean;
  mode?: Mode | null;
  silent?: boolean;
  clock?: boolean | TimeControlRequest | null;
  lines: string[];
  event?: EventRequest | null;
  spellings?: SpellingRequest[] | null;
  replace?: number[] | null;
  plan?: string | null;
}

/** The federation whose rules the event is held under. It decides only what a call cites. */
export type RuleBook = "none" | "wbgf" | "usbgf" | "ukbgf";

/** `ids` are the XGID and the GNU Backgammon ID. `plays` needs dice, and `play` a play too. */
export interface RulingJson {
  double: DoubleRulingJson;
  worth: string;
  ids: string[];
  plays?: string[];
  play?: PlayRulingJson;
}

export interface RulingRequest {
  checkers: number[][];
  player: Player;
  length: number;
  score: number[];
  cube: number;
  owner?: Player | null;
  cube_limit?: number | null;
  crawford?: boolean;
  doubled?: boolean;
  rules?: HouseRulesRequest | string | null;
  dice?: string | null;
  play?: string | null;
  thrown?: boolean;
}

export interface ScoreJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  length: number;
  game: number;
  crawford: boolean;
  cube: CubeJson | null;
  last_play: LastPlayJson | null;
  last_result: LastResultJson | null;
  xgid: string | null;
  on_turn: Player | null;
  stage: Stage;
  to_act: Player | null;
  headline: string;
  dice: number[] | null;
  pips: [number, number] | null;
  colours: ColoursJson | null;
  board: BoardJson | null;
  clock: ClockJson | null;
  winner: Player | null;
}

export interface ScoreRequest {
  score: number[];
}

/** The feed. It is `stale` while play may be going on unrecorded. */
export interface ScoreboardJson {
  version: string;
  stale: boolean;
  match: ScoreJson | null;
  event: EventJson | null;
}

export interface SeenDieJson {
  x: number;
  y: number;
  edge: number;
  value: number;
  sure: boolean;
  lie: Lie;
}

/** The header Tableside-Seen, in the frame's pixels. */
export interface SeenJson {
  size: [number, number];
  corners: [number, number][] | null;
  dice: SeenDieJson[];
}

export interface SentFile {
  name: string;
  size: number;
  arrived: number;
}

/** Milliseconds since 1970. */
export interface ServerTimeJson {
  now_ms: number;
}

/** What is chosen before a match. */
export interface Settings {
  names: [string, string];
  length: number;
  rules: HouseRules;
  score: [number, number];
  post_crawford: boolean;
  mode: Mode;
  silent: boolean;
  clock: TimeControl | null;
  tags: Record<string, string>;
}

export interface SettingsAction {
  action: "settings";
  names?: string[] | null;
  length?: number | null;
  score?: number[] | null;
  rules?: HouseRulesRequest | string | null;
  post_crawford?: boolean | null;
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

/** What the form for a match's settings is filled from. In `given_names`, a default name is empty. */
export interface SettingsJson {
  names: [string, string];
  given_names: [string, string];
  length: number;
  score: [number, number];
  post_crawford: boolean;
  rules: HouseRules;
}

/** `t` is on the camera's clock, and `at` in seconds since 1970. */
export interface ShotJson {
  caption: string;
  jpeg: string;
  t: number | null;
  at: number | null;
}

export interface SizeJson {
  bytes: number;
}

/** `spelling` stands for the player called `name`. */
export interface SpellingRequest {
  spelling: string;
  name: string;
}

/** What the table is waiting for, as the pages show it: the `Phase` of the same value, or a finer case. */
export type Stage = "opening" | "opening_won" | "to_roll" | "to_play" | "called" | "doubled" | "over" | "ended";

/** Lets the illegal play that was called stand. */
export interface StandAction {
  action: "stand";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}

export interface StartedJson {
  id: number;
}

/** Something that Undo can take back. */
export interface StepJson {
  id: number;
  what: string;
}

/** An entry that is in doubt, or that a person has settled. `place` counts the sheet's entries. */
export interface StopJson {
  key: string;
  place: number;
  is_settled: boolean;
}

export interface StrikeAction {
  action: "strike";
  revision: number;
  ask_first?: boolean;
  entry: string;
}

/** Calls the director about `entry`, which is by default the latest turn or throw. */
export interface SummonAction {
  action: "summon";
  revision: number;
  ask_first?: boolean;
  player?: Player | null;
  entry?: string | null;
}

/** `entry` is the key of the turn or throw in dispute. */
export interface SummonsJson {
  id: number;
  player: Player | null;
  entry: string | null;
  at: number | null;
}

/** `trouble` says why nothing is being recorded. `warnings` are those that last, or have just ended. */
export interface TableJson {
  version: string;
  camera: CameraState;
  trouble: string | null;
  warnings: TableWarningJson[];
  put_back: PutBackJson;
  match: LiveMatchJson | null;
}

/** With an empty name, a table is known by its id. */
export interface TableRequest {
  name?: string;
}

export interface TableWarningJson {
  code: WarningCode;
  text: string;
  is_open: boolean;
}

export interface TablesJson {
  tables: ListedTableJson[];
}

export interface TakeAction {
  action: "take";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  player: Player;
}

/** The director takes back the decision of that id. */
export interface TakeBackAction {
  action: "take_back";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  decision: number;
}

/** Simple delay: each turn has `delay_s` free, and only the excess comes out of the reserve. */
export interface TimeControl {
  delay_s: number;
  reserve_s: number | null;
  delay_restarts: boolean;
  lifting_costs_delay: boolean;
  sure_win_stands: boolean | null;
}

/** What is left out is the usual. */
export interface TimeControlRequest {
  delay_s?: number | null;
  reserve_s?: number | null;
  delay_restarts?: boolean | null;
  lifting_costs_delay?: boolean | null;
  sure_win_stands?: boolean | null;
}

/** What `player` may be recorded as doing before the opponent has played. */
export interface TooEarlyJson {
  player: Player;
  may_roll: boolean;
  double: CubeButtonJson | null;
}

export type TurnKind = "play" | "closed_out" | "gap" | "set_up" | "double" | "take" | "pass" | "beaver";

/** `step` is the id of `last_step` or `last_edit`. */
export interface UndoAction {
  action: "undo";
  revision: number;
  ask_first?: boolean;
  entry?: null;
  step?: number | null;
}

/** Takes back the last thing done to the clock, which is named by its `key` or as a `step`. */
export interface UndoClockAction {
  action: "undo_clock";
  revision?: number | null;
  made_ms?: number | null;
  key?: string;
  ask_first?: boolean;
  entry?: null;
  step?: number | null;
}

export interface UnmergeRequest {
  spelling: string;
}

export type Verdict = "valid" | "invalid" | "unsure";

/** Footage that was dropped together, in one file or several. It may hold several matches. */
export interface Video {
  id: string;
  state: "arriving" | "done" | "failed" | "keeping" | "looking" | "reading" | "ready" | "waiting";
  files: SentFile[];
  order: number[];
  seconds: number;
  read_s: number;
  left_s: number | null;
  is_read: boolean;
  has_news: boolean;
  has_deleted: boolean;
  size_px: [number, number];
  has_picture: boolean;
  corners: [[number, number], [number, number], [number, number], [number, number]] | null;
  corners_by_hand: boolean;
  time_lapse: boolean | null;
  is_time_lapse: boolean;
  advice: string[];
  warnings: VideoWarning[];
  problems: string[];
  settings: Settings | null;
  match: number | null;
  matches: number[];
}

export interface VideoFileRequest {
  name: string;
  size: number;
  mark?: string | null;
}

export interface VideoGameJson {
  t: number | null;
  text: string;
}

export interface VideoMatchJson {
  id: number;
  title: string;
  doubts: string | null;
  unplaced: string[];
  games: VideoGameJson[];
  form: SettingsJson;
}

export interface VideoMatchesJson {
  matches: VideoMatchJson[];
  form: SettingsJson;
}

export interface VideoWarning {
  code: WarningCode;
  t: number;
  until: number | null;
  text: string;
}

export interface VideosJson {
  videos: Video[];
}

/** `page` is a name that the page made up. With `says` at "nothing", it takes its leave. */
export interface VoiceRequest {
  page: string;
  says: "calls" | "everything" | "nothing";
  is_filming?: boolean;
  is_hidden?: boolean;
}

/** `obstacle` says why the match cannot be marked as checked yet. */
export interface WalkJson {
  names: [string, string];
  score: [number, number] | null;
  terms: [string, string];
  length: number;
  game: number;
  crawford: boolean;
  cube: CubeJson | null;
  last_play: LastPlayJson | null;
  last_result: LastResultJson | null;
  xgid: string | null;
  on_turn: Player | null;
  stage: Stage;
  to_act: Player | null;
  headline: string;
  dice: number[] | null;
  pips: [number, number] | null;
  colours: ColoursJson | null;
  board: BoardJson | null;
  clock: ClockJson | null;
  winner: Player | null;
  id: number;
  revision: number;
  games: GameJson[];
  questions: QuestionJson[];
  flags: FlagJson[];
  unfinished: string | null;
  last_step: StepJson | null;
  last_edit: StepJson | null;
  decisions: DecisionJson[];
  summons: SummonsJson | null;
  settings: SettingsJson;
  unfinished_line: LineJson | null;
  turns: number;
  seen: number;
  doubts: Record<string, Doubt>;
  warnings: WarningJson[];
  summary: string | null;
  checked: boolean;
  details: Record<string, string>;
  stops: StopJson[];
  obstacle: string | null;
}

export interface WarnAction {
  action: "warn";
  revision: number;
  ask_first?: boolean;
  by?: string;
  note?: string;
  player: Player;
}

/** Why a span of the match's time may not be on record as it was played. */
export type WarningCode = "not_read" | "damaged" | "no_picture" | "out_of_view" | "cut_off" | "camera_moved" | "glare" | "too_dark" | "too_small" | "points_unclear" | "time_lapse" | "other_game" | "after_the_match" | "fell_behind" | "board_differs";

/** `until` is null while it lasts. `entry` is the first turn under it, or else the nearest. */
export interface WarningJson {
  code: WarningCode;
  t: number;
  until: number | null;
  text: string;
  entry: string | null;
}

export type Win = 1 | 2 | 3;

export interface WithdrawSummonsAction {
  action: "withdraw_summons";
  revision: number;
  ask_first?: boolean;
  entry?: null;
}
