// The data that the page reads. The questions, render/web_*.cpp, queries/report.cpp and serve/ write it.

type Content = Node | string;
/** What the address holds, or what is asked of a source. An empty value is the same as none. */
type Address = Record<string, string>;
type Side = 'south' | 'north';

interface Tally { games: number; south: number; draws: number; north: number; unfinished: number }
interface Score { score_share: number | null; low: number; high: number }

interface Contents {
  games: number;
  is_club: boolean;
  /** The most played first. */
  rule_sets: string[];
  players: string[];
  events: string[];
  title?: string;
  /** The last game is one that people have not finished. */
  is_being_played?: boolean;
  /** For a new game. */
  usual_rules?: string;
}

/** A number has a label, and a choice the meaning of each value. */
interface RuleOption { name: string; label?: string; least?: number; most?: number; meanings: Record<string, string> }
interface Preset { name: string; title: string; values: Record<string, string> }
interface Catalogue { name: string; title: string; presets: Preset[]; options: RuleOption[] }

interface FilterField { label: string; value: string; example: string }

/** Only a board of balls can stand upright. */
interface Picture { svg: string; upright?: string; has_margins: boolean }
/** `seeds` has each side's store and then its pits. `owners` are those of balls and of marked pits. */
interface BoardView { text: string; mover: Side | null; seeds: number[][]; owners: Record<string, Side> }

/** Seeds of final lead, or an outcome. */
type Value = number | 'win' | 'draw' | 'loss';
interface OpeningRow extends Tally, Score { move: string; written?: string; rating?: number; position: string; margin: number | null; perfect: Value | null }
interface Opening extends Tally { ended: number; imposed?: number; moves: OpeningRow[] }
/** A report has no opening for a rare position. */
interface Step { board: BoardView; before: BoardView; opening?: Opening }
interface Analysis { exact: boolean; moves: { move: string; value: Value; exact: boolean; plies?: number }[] }

interface Bin { first: number; last: number; count: number }
interface Summary extends Tally, Score {
  rules: string;
  distinct: number;
  length_bins: Bin[];
  margin_bins: Bin[];
  chain_bins: Bin[];
  terminations: Record<string, number>;
}
interface Summaries { rule_sets: Summary[] }

interface Points { name: string; points: number; games: number; wins: number; draws: number; losses: number }
interface RoundSeat { round: number | null; game: number; side: Side; opponent: string | null; points: number | null }
interface NextRound { round: number; system: string; pairings: Players[]; obstacle?: string }
interface Standing extends Points {
  place: number;
  direct_encounter: number | null;
  sonneborn_berger: number;
  buchholz: number;
  seed_difference: number;
  rounds?: RoundSeat[];
  opponents: Points[];
}
/** Among very many players, only some have intervals. */
interface Rated { name: string; game: string; games: number; rating: number; low: number | null; high: number | null; group: number; flag: null; change?: number }
interface Unrated { name: string; game: string; games: number; rating: null; flag: string }
type Rating = Rated | Unrated;
interface Standings { standings: Standing[]; unfinished: number; total: number }
interface Ratings { players: Rating[]; groups: number; total: number }

interface Results extends Score { games: number; wins: number; draws: number; losses: number }
interface Player extends Results {
  name: string;
  accuracy: number | null;
  graded_plies: number;
  as_south: Results;
  as_north: Results;
  opponents: (Results & { name: string })[];
  months: (Results & { month: string; rating?: number })[];
}

/** It has `estimated_mean` if any ply is not proved. */
interface MeanLoss { mean?: number | null; estimated_mean?: number; low: number | null; high: number | null }
interface MistakeKind { kind: string; game: string; count: number; chances: number; rate: number | null; others_rate: number | null; habit: boolean }
interface Mistake { game: number; ply: number; loss: number; proved: boolean; kind: string; written: string; written_line: string; times?: number; visits?: number }
interface Trend extends MeanLoss { game: string; unit: string; games: number; verdict: string; earlier: MeanLoss; later: MeanLoss }
interface Mistakes {
  name: string | null;
  kinds: MistakeKind[];
  worst: Mistake[];
  recurring: Mistake[];
  trends: Trend[];
  months: (MeanLoss & { month: string; game: string; games: number })[];
}

/** Each move that can be tried has its own ply, and then those of the computer's answer. */
interface PuzzleStep { board: BoardView; solution: string; tries: Record<string, { story: string; board: BoardView }[]> }
/** The picture faces `side`. */
interface Puzzle { game: number; ply: number; rules: string; difficulty: number; side: Side; line: string; picture: Picture; steps: PuzzleStep[] }

interface Players { south: string | null; north: string | null }
interface Listed extends Players {
  id: number;
  rules: string;
  event: string | null;
  round: string | null;
  date: string | null;
  result: string;
  score: string;
  length: number;
  graded: boolean;
  rating?: number;
  south_rating?: number;
  north_rating?: number;
}
interface Heading extends Listed { south: string; north: string; event: string; round: string; date: string; termination: string; reason: string }
interface GameList { total: number; games: (Listed & { ply?: number })[] }
/** The first few of them. */
interface SomeGames { total: number; ids: number[] }
interface LoggedChange { id: number; time: string; command: string; added: number; changed: number; removed: number }
/** Ply 0 is the start. `value` and `estimate` are South's, after the ply. */
interface Ply {
  board: BoardView;
  story: string;
  move?: string;
  comment?: string;
  value?: number;
  estimate?: number;
  mark?: string;
  remark?: string;
  race?: string;
  better?: string;
}
interface Game extends Heading {
  is_set_up: boolean;
  plies: Ply[];
  losing?: { ply: number; sentence: string; lines: string[] };
}

interface Playing extends Heading {
  version: string;
  board: BoardView;
  before: BoardView;
  story: string;
  /** The laps of the last move: the place of a pit, and then that of each of its seeds. */
  path: string[][];
  turn: 'person' | 'computer' | 'over';
  legal?: string[];
  can_undo?: boolean;
  people?: Side[];
  advice?: string;
}

/** `before` and `from` are the line of the file, cut at the fault. */
interface Fault {
  is_error: boolean;
  message: string;
  hints: string[];
  field: string;
  place: string;
  ply: number;
  before: string;
  from: string;
  rules?: string;
  board?: BoardView;
}
/** The request is sent again with this parameter. */
interface Offer { words: string; name: string; value: string }
interface Preview { sheets: string[]; rows: string[][] }
/** What a change answers, whether it was made or refused. */
interface Outcome {
  error?: string;
  faults?: Fault[];
  omitted?: number;
  game?: number;
  summary?: string;
  notes?: string;
  valid?: number;
  added?: number;
  changed?: number;
  deleted?: number;
  event?: string;
  player?: string;
  offers?: Offer[];
}

/** Where the views get their answers: from what a report holds, or from the server. */
interface Source {
  contents(): Promise<Contents>;
  picture(rules: string): Promise<Picture>;
  standings(query: Address): Promise<Standings>;
  ratings(query: Address): Promise<Ratings>;
  players(query: Address): Promise<{ players: Player[] }>;
  /** Of the player of the query; nothing if a report has none. */
  mistakes(query: Address): Promise<Mistakes | undefined>;
  summary(query: Address): Promise<Summaries>;
  step(query: Address): Promise<Step>;
  games(query: Address): Promise<GameList>;
  game(id: string): Promise<Game>;
}

interface Section {
  standings: Standings;
  ratings: Ratings;
  players: { players: Player[] };
  mistakes?: { players: Mistakes[] };
  start: string;
  openings: Record<string, Opening>;
  boards: Record<string, BoardView>;
}
interface ReportData {
  selection: string;
  change_since?: string;
  contents: Contents;
  /** By the rule set. That named "" is of all the games, and has only the tables of players. */
  sections: Record<string, Section>;
  /** The latest first. */
  games: Game[];
  pictures: Record<string, Picture>;
  summary: Summaries;
  notes: string[];
}

/** It has one of the last four. */
interface PageData {
  title: string;
  words: Record<string, string>;
  catalogues: Catalogue[];
  /** In the reader's language, by their names. */
  mistake_kinds: Record<string, string>;
  filters?: Record<string, FilterField>;
  report?: ReportData;
  single?: { ply: number; game: Game; picture: Picture };
  puzzles?: Puzzle[];
  live?: { read_only: boolean; largest_upload: number; too_large: string };
}

/** What a view is made from. `signal` is aborted when another takes its place. */
interface Visit { address: Address; query: Address; contents: Contents; signal: AbortSignal }
