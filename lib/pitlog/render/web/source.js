// Where the views get their answers. A report gives them from what it holds.
import { liveSource } from './server.js';
import { data, say } from './words.js';

/** @type {(report: ReportData, rules?: string) => Section} */
function sectionOf(report, rules) {
  const name = rules ?? Object.keys(report.sections)[0];
  if (!Object.hasOwn(report.sections, name)) throw new Error(say('This report has no games of {0}.', name));
  return report.sections[name];
}

/** @type {(report: ReportData, query: Address) => Step} */
function stepInReport(report, query) {
  const { start, openings, boards } = sectionOf(report, query.rules);
  let position = start;
  let before = start;
  for (const move of query.moves?.split(' ') ?? []) {
    const row = openings[position]?.moves.find((each) => each.move === move);
    if (!row) throw new Error(say('This position is too rare for the report.'));
    before = position;
    position = row.position;
  }
  return { board: boards[position], before: boards[before], opening: openings[position] };
}

/** @type {(game: Game, query: Address) => boolean} */
function passesFilter(game, query) {
  /** @type {(key: string, value: string) => boolean} */
  const allows = (key, value) => !query[key] || query[key] === value;
  /** @type {(side: Side, other: Side, win: string, loss: string) => boolean} */
  const allowsSeat = (side, other, win, loss) => allows('player', game[side]) && allows('opponent', game[other])
    && allows('outcome', { [win]: 'won', '1/2-1/2': 'drawn', [loss]: 'lost' }[game.result]);
  return allows('rules', game.rules) && allows('event', game.event) && allows('result', game.result)
    && allows('graded', game.graded ? 'yes' : 'no')
    && allows('south', game.south) && allows('north', game.north)
    && (allowsSeat('south', 'north', '1-0', '0-1') || allowsSeat('north', 'south', '0-1', '1-0'));
}

/** @type {(report: ReportData, query: Address) => GameList} */
function gamesInReport(report, query) {
  if (query.outcome && !query.player) throw new Error(say("an outcome is one player's; name that player"));
  const target = query.moves ? stepInReport(report, query).board.text : undefined;
  const found = report.games
    .filter((game) => passesFilter(game, query))
    .map((game) => ({ ...game, ply: target ? game.plies.findIndex((ply) => ply.board.text === target) : 0 }))
    .filter((game) => game.ply >= 0);
  if (query.sort) found.sort((a, b) => (b.rating ?? 0) - (a.rating ?? 0) || a.id - b.id);
  return { total: found.length, games: found.slice(Number(query.offset ?? 0)).slice(0, Number(query.limit)) };
}

/** @type {(report: ReportData) => Source} */
const reportSource = (report) => ({
  contents: async () => report.contents,
  picture: async (rules) => report.pictures[rules],
  standings: async (query) => sectionOf(report, query.rules).standings,
  ratings: async (query) => sectionOf(report, query.rules).ratings,
  players: async (query) => sectionOf(report, query.rules).players,
  mistakes: async (query) => sectionOf(report, query.rules).mistakes?.players.find((each) => each.name === query.player),
  summary: async () => report.summary,
  step: async (query) => stepInReport(report, query),
  games: async (query) => gamesInReport(report, query),
  async game(id) {
    const game = report.games.find((each) => String(each.id) === id);
    if (!game) throw new Error(say('Game {0} is not in this report.', id));
    return game;
  },
});

/** @type {() => Source} */
export const source = () => (data.report ? reportSource(data.report) : liveSource);
