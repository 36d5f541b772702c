#include "pitlog/analysis/positions.h"

#include <fmt/format.h>
#include <charconv>

#include "pitlog/inputs/position_list.h"
#include "pitlog/queries/selection.h"
#include "pitlog/records/input.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/store/header.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr double kMebibyte = 1 << 20;
constexpr double kGibibyte = 1 << 30;

// A positive number, times the factor of the unit that follows it.
double parse_amount(const std::string& text, const std::vector<std::pair<std::string_view, double>>& units,
                    std::string_view example) {
  constexpr double kTooLarge = 1e7;
  double number = 0;
  const char* rest = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  for (const auto& [unit, factor] : units) {
    if (equals_lower(rest, unit) && number > 0 && number < kTooLarge) return number * factor;
  }
  throw Error(say("write {0} as {1}", quote(text), example));
}

}  // namespace

Solver::Seconds parse_time(const std::string& text) {
  return Solver::Seconds(parse_amount(text, {{"", 1}, {"s", 1}, {"ms", 0.001}, {"m", 60}}, say("30, 0.5 or 2m")));
}

std::uint64_t parse_memory(const std::string& text) {
  const double bytes =
      parse_amount(text, {{"", kMebibyte}, {"m", kMebibyte}, {"mb", kMebibyte}, {"g", kGibibyte}, {"gb", kGibibyte}},
                   say("512M or 4G"));
  return static_cast<std::uint64_t>(bytes);
}

void PositionQuestion::add_options(Options& options) {
  options.option("--rules", "R", "The rule set", [this](const std::string& name) { rules = RuleSet::parse(name); });
  add_position_options(options, spec);
  options.option("--time", "SECONDS", "To search, building tables aside (default: 60)",
                 [this](const std::string& text) { time = parse_time(text); });
  options.flag("--value-only", "Prove the position's value, and not each move's", value_only);
}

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
