// pitlog.Position, and solving one.
#include <fmt/format.h>

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "bindings.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/support/unicode.h"
#include "worker.h"

namespace pitlog::python {
namespace {

Position make_position(const std::string& rules, const std::optional<std::string>& text) {
  return text ? Position::parse(RuleSet::parse(rules), *text) : Position(RuleSet::parse(rules));
}

// A number stands for a pit.
using MoveName = std::variant<std::string_view, int>;

Move move_named(const MoveName& name) {
  const int* pit = std::get_if<int>(&name);
  const std::string text = pit != nullptr ? std::to_string(*pit) : std::string(std::get<std::string_view>(name));
  const std::optional<Move> move = Move::parse(text);
  if (!move) throw RulesError(quote(text) + " is not a move; write 3, swap, e1-g1 or pass");
  return *move;
}

// Each is made once, and kept as long as the process. The GIL guards the table.
py::handle name_of_move(Move move) {
  static std::array<py::handle, Move::pass().code() + 1> names;
  py::handle& name = names.at(move.code());
  if (!name) name = py::str(to_string(move)).release();
  return name;
}

py::list legal_moves_of(const Position& position) {
  const MoveList moves = position.legal_moves();
  py::list names(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) names[i] = name_of_move(moves[i]);
  return names;
}

std::optional<std::string_view> mover_of(const Position& position) {
  return position.over() ? std::nullopt : std::optional(to_string(position.mover()));
}

std::optional<std::pair<int, int>> stores_of(const Position& position) {
  const std::optional<Score> score = position.score();
  return score ? std::optional(std::pair(score->south, score->north)) : std::nullopt;
}

std::vector<int> row_of(const Position& position, Side row) {
  return with_board(position, [&]<class B>(const B& board) {
    std::vector<int> contents(GameOf<B>::columns(position.rules()));
    for (std::size_t column = 0; column < contents.size(); ++column) {
      contents[column] = GameOf<B>::content(board, row, static_cast<int>(column));
    }
    return contents;
  });
}

// One solver keeps its tables from call to call. It is never destroyed, since a daemon thread may be using it at the
// end. A call that finds it busy has one of its own: in a child of fork it would be busy for ever.
std::string analysis_as_json(const Position& position, Solver::Seconds time) {
  static std::mutex turn;
  static auto* const kept = new CurrentSolver({});
  const std::unique_lock lock(turn, std::try_to_lock);
  CurrentSolver own({});
  Solver& solver = (lock ? *kept : own).of(position.rules());
  std::string text;
  JsonWriter json(text);
  write_analysis(json, analyse(solver, position, time, /*value_only=*/false));
  return text;
}

}  // namespace

void bind_position(py::module_& module) {
  const auto copy = [](const Position& position) { return position; };
  const auto arguments = [](const Position& position) {
    return py::make_tuple(position.rules().name(), position.text());
  };
  py::class_<Position> type(module, "Position", "A position of any game, with its rules.");
  type.attr("__module__") = "pitlog";
  type.def(py::init(&make_position), py::arg("rules"), py::arg("text") = py::none())
      .def("legal_moves", &legal_moves_of)
      .def(
          "play", [](Position& position, const MoveName& move) { position.play(move_named(move)); }, py::arg("move"))
      .def(
          "after",
          [](const Position& position, const MoveName& move) { return after_move(position, move_named(move)); },
          py::arg("move"))
      .def("copy", copy)
      .def_property_readonly("rules", [](const Position& position) { return position.rules().name(); })
      .def_property_readonly("mover", &mover_of)
      .def_property_readonly("over", &Position::over)
      .def_property_readonly("result", [](const Position& position) { return to_string(position.result()); })
      .def_property_readonly("score", &stores_of)
      .def_property_readonly("rows",
                             [](const Position& position) {
                               return std::pair(row_of(position, Side::south), row_of(position, Side::north));
                             })
      .def("__str__", &Position::text)
      .def("__repr__",
           [](const Position& position) {
             return fmt::format("Position('{}', '{}')", position.rules().name(), position.text());
           })
      .def(
          "__eq__", [](const Position& a, const Position& b) { return a == b; }, py::is_operator())
      .def("__hash__", [](const Position& position) { return static_cast<py::ssize_t>(position.hash()); })
      .def("__copy__", copy)
      .def("__reduce__", [arguments](const Position& position) {
        return py::make_tuple(py::type::of<Position>(), arguments(position));
      });

  // The position is copied, since another thread may play on it meanwhile.
  module.def("solve", [](Position position, double seconds) {
    return run_interruptibly([=] { return analysis_as_json(position, Solver::Seconds(seconds)); });
  });
}

}  // namespace pitlog::python
