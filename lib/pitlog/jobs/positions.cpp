#include "pitlog/jobs/positions.h"

#include <fmt/format.h>

#include "pitlog/base/encoding.h"
#include "pitlog/base/progress.h"
#include "pitlog/jobs/position_list.h"
#include "pitlog/records/input.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/store/header.h"

namespace pitlog {

std::uint64_t analyse_positions(const std::string& path, const PositionsOptions& options, Output& out) {
  refuse_database_file(path);
  Input input(path);
  input.follow_live();
  Decoder text(input.content(), "");
  CurrentSolver solver(options.limits);
  std::uint64_t faults = 0;
  for_each_listed_line(text, [&](std::string_view line, std::uint64_t number) {
    std::string answer;
    JsonWriter json(answer);
    std::optional<Position> position;
    const auto refuse = [&](const std::exception& error) {
      ++faults;
      json.begin_object().field("input_line", number).field("error", error.what()).end_object();
      notify(fmt::format("{}:{}: {}", path, number, error.what()));
    };
    try {
      position = position_in_line(line, options.rules);
    } catch (const RulesError& error) {
      refuse(error);
    } catch (const Error& error) {
      refuse(error);
    }
    if (position) {
      write_analysis(json, analyse(solver.of(position->rules()), *position, options.time, options.value_only));
    }
    out.write(answer + '\n');
    out.flush();
  });
  return faults;
}

}  // namespace pitlog
