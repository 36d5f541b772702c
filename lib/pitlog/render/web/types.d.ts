// The data that the page reads. render/web_*.cpp, jobs/report.cpp and serve/ write it.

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
  offered?: { rules: string; game: string }[];
}

interface Picture { svg: string; upright?: string; colours: [string, string]; has_margins: boolean }

/** Seeds of final lead, or an outcome. */
type Value = number | 'win' | 'draw' | 'loss';
interface OpeningRow extends Tally, Score { move: string; position: string; margin: number | null; perfect?: Value }
interface Opening extends Tally { ended: number; moves: OpeningRow[] }
/** A report has no opening for a rare position. */
interface Step { position: string; before: string; opening?: Opening }
interface Analysis { exact: boolean; moves: { move: string; value: Value; exact: boolean; plies?: number }[] }

interface Summary extends Tally, Score { distinct: number; charts: { title: string; bars: [string, number][] }[] }

interface Points { name: string; points: number; games: number; wins: number; draws: number; losses: number }
interface Standing extends Points {
  place: number;
  direct_encounter: number | null;
  sonneborn_berger: number;
  seed_difference: number;
  opponents: Points[];
}
interface Rated { name: string; game: string; games: number; rating: number; low: number; high: number; group: number; flag: null }
interface Unrated { name: string; game: string; games: number; rating: null; flag: string }
type Rating = Rated | Unrated;
interface Ranking {
  ranked: number;
  rated: number;
  table: { standings: Standing[]; unfinished: number };
  ratings?: { players: Rating[]; groups: number };
}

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

interface Heading {
  id: number;
  rules: string;
  south: string;
  north: string;
  event: string;
  round: string;
  date: string;
  result: string;
  score: string;
  termination: string;
  ending: string;
  length: number;
  graded: boolean;
}
interface GameList { total: number; games: (Heading & { ply: number })[] }
/** Ply 0 is the start. `value` and `estimate` are South's, after the ply. */
interface Ply {
  position: string;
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
  position: string;
  before: string;
  story: string;
  /** The place of the last move's pit, and then that of each of its seeds. */
  sown: string[];
  turn: 'person' | 'computer' | 'over';
  legal?: string[];
  can_undo?: boolean;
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
  position?: string;
}
/** What a change answers, whether it was made or refused. */
interface Outcome {
  error?: string;
  faults?: Fault[];
  omitted?: number;
  game?: number;
  summary?: string;
  notes?: string;
  valid?: number;
  deleted?: number;
  offers?: { words: string; meaning: string }[];
}

/** Where the views get their answers: from what a report holds, or from the server. */
interface Source {
  contents(): Promise<Contents>;
  picture(rules: string): Promise<Picture>;
  ranking(query: Address): Promise<Ranking>;
  player(query: Address): Promise<Player | undefined>;
  summary(query: Address): Promise<Summary>;
  step(query: Address): Promise<Step>;
  games(query: Address): Promise<GameList>;
  game(id: string): Promise<Game>;
}

interface Section {
  ranking: Ranking;
  records: { players: Player[] };
  summary: Summary;
  start: string;
  openings: Record<string, Opening>;
}
interface ReportData {
  selection: string;
  contents: Contents;
  /** By the rule set. That named "" is of all the games, and has only the ranking and the records. */
  sections: Record<string, Section>;
  /** The latest first. */
  games: Game[];
  boards: Record<string, Picture>;
  notes: string[];
}

/** It has one of the last three. */
interface PageData {
  title: string;
  words: Record<string, string>;
  report?: ReportData;
  single?: { ply: number; game: Game; board: Picture };
  live?: { read_only: boolean; largest_upload: number; too_large: string };
}

/** What a view is made from. `signal` is aborted when another takes its place. */
interface Visit { address: Address; query: Address; contents: Contents; signal: AbortSignal }
