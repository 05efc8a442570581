#include "kernels/boards/boards.hpp"

#include <variant>

#include "kernels/boards/domineering.hpp"
#include "kernels/boards/stones.hpp"
#include "rules/board_rules.hpp"

namespace grundy::detail::search {
namespace {

/// Uses the first model that fits, and remembers its work until the shape of the board changes.
template <class... Models>
class BoardEngine final : public BoardSearch {
 public:
  BoardEngine(Rules& rules, Budget& budget, Tuning tuning)
      : rules_(rules), budget_(budget), tuning_(tuning) {}

  Fit fit(Key key) override {
    constexpr std::size_t broad = 4;
    const Board board = board_at(key);
    const std::size_t breadth = std::min(board.height(), board.width());
    if (breadth == 1 || !(Models::fits(board) || ...)) return Fit::none;
    Parts parts;
    rules_.split(key, parts, budget_);
    return breadth >= broad && parts.keys.size() == 1 ? Fit::good : Fit::fair;
  }

  bool mover_wins(Key key, Player mover, unsigned threads) override {
    const Board board = board_at(key);
    std::optional<bool> wins;
    ((wins = wins ? wins : search<Models>(board, mover, threads)), ...);
    return wins.value();
  }

  [[nodiscard]] std::uint64_t visits() const override { return visits_; }

 private:
  [[nodiscard]] Board board_at(Key key) { return Board::parse(rules_.print(key), "xo.#"); }

  template <class Model>
  std::optional<bool> search(const Board& board, Player mover, unsigned threads) {
    if (!Model::fits(board)) return std::nullopt;
    auto* engine = std::get_if<Engine<Model>>(&engine_);
    if (engine == nullptr || !engine->model().suits(board))
      engine = &engine_.template emplace<Engine<Model>>(Model(board, tuning_), budget_);
    const Finally count([&, before = engine->visits()] { visits_ += engine->visits() - before; });
    return engine->wins(engine->model().node_of(board, mover), threads);
  }

  Rules& rules_;
  Budget& budget_;
  Tuning tuning_;
  std::uint64_t visits_ = 0;
  std::variant<std::monostate, Engine<Models>...> engine_;
};

}  // namespace

std::unique_ptr<BoardSearch> make_board_search(Rules& rules, Budget& budget, Tuning tuning) {
  const KernelHint* hint = rules.kernel_hint();
  if (dynamic_cast<const DomineeringRule*>(hint) != nullptr)
    return std::make_unique<BoardEngine<DomineeringModel<Bits64>, DomineeringModel<Bits128>>>(rules, budget,
                                                                                              tuning);
  if (dynamic_cast<const ClobberRule*>(hint) != nullptr)
    return std::make_unique<BoardEngine<ClobberModel>>(rules, budget, tuning);
  if (dynamic_cast<const NoGoRule*>(hint) != nullptr)
    return std::make_unique<BoardEngine<NoGoModel>>(rules, budget, tuning);
  return nullptr;
}

}  // namespace grundy::detail::search
