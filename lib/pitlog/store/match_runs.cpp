#include "pitlog/store/match_runs.h"

namespace pitlog {

Filter games_of_run(const MatchRun& run) {
  Filter filter;
  filter.conditions.emplace_back("g.source_id = " + std::to_string(run.source), "");
  return filter;
}

std::vector<MatchRun> all_match_runs(const Connection& sql) {
  const auto text = [](const Statement& row, int column) { return std::string(row.text(column)); };
  std::vector<MatchRun> runs;
  Statement run =
      sql.query("SELECT source_id, seed, move_time, sprt, sprt_model, tournament FROM match_run ORDER BY 1");
  Statement player(
      sql, "SELECT name, command, fingerprint, time_control FROM match_player WHERE source_id = ? ORDER BY number");
  while (run.step()) {
    runs.push_back({run.integer(0), text(run, 1), text(run, 2), text(run, 3), text(run, 4), text(run, 5)});
    for (player.with(run.integer(0)); player.step();) {
      runs.back().players.push_back({text(player, 0), text(player, 1), text(player, 2), text(player, 3)});
    }
  }
  return runs;
}

void save_match_run(const Connection& sql, const MatchRun& run) {
  sql.run("INSERT OR IGNORE INTO match_run VALUES (?, ?, nullif(?, ''), nullif(?, ''), nullif(?, ''), nullif(?, ''))",
          run.source, run.seed, run.move_time, run.sprt, run.sprt_model, run.tournament);
  for (std::size_t number = 0; number < run.players.size(); ++number) {
    const MatchPlayer& player = run.players[number];
    sql.run(R"(INSERT INTO match_player VALUES (?, ?, ?, ?, ?, nullif(?, ''))
               ON CONFLICT DO UPDATE SET fingerprint = fingerprint || '+' || excluded.fingerprint
               WHERE NOT instr(fingerprint, excluded.fingerprint))",
            run.source, number, player.name, player.command, player.fingerprint, player.time_control);
  }
}

void close_earlier_runs(const Connection& sql, const MatchRun& run) {
  sql.run(
      "DELETE FROM recording WHERE source_id IN (SELECT source_id FROM match_run WHERE tournament = ? AND source_id < "
      "?)",
      run.tournament, run.source);
}

void forget_match_runs(const Connection& sql) {
  sql.execute(R"(
    DELETE FROM match_run
    WHERE source_id IN (SELECT source_id FROM match_player WHERE name NOT IN (SELECT name FROM player));
    DELETE FROM match_player WHERE source_id NOT IN (SELECT source_id FROM match_run))");
}

}  // namespace pitlog
