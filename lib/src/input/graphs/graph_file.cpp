#include "input/graphs/graph_file.hpp"

#include <algorithm>
#include <numeric>

#include "core/encoding.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

std::uint64_t hash_of(std::string_view name) { return std::hash<std::string_view>()(name); }

/// `name` in lower case and ordinary width, and without a full stop after a word.
std::string without_slips(std::string_view name) {
  if (name.size() > 1 && name.back() == '.' && is_letter(name[name.size() - 2])) name.remove_suffix(1);
  std::string plain;
  for (; !name.empty(); name.remove_prefix(1)) {
    const bool is_wide = name.size() >= 3 && (name.starts_with("\xEF\xBC") || name.starts_with("\xEF\xBD"));
    plain += is_wide ? static_cast<char>((name[2] & 0x3F) + (name[1] == '\xBC' ? 0x20 : 0x60)) : name.front();
    if (is_wide) name.remove_prefix(2);
  }
  return lower_case(plain);
}

}  // namespace

class GraphFile::Game final : public Rules {
 public:
  explicit Game(GraphFile&& file)
      : Rules(file.path_, {.features = file.features_, .features_certain = true, .finite = true}),
        file_(std::move(file)),
        edges_from_(file_.names_.size(), [&](const auto& add) {
          for (std::uint32_t edge = 0; edge < file_.edges_.size(); ++edge) add(file_.edges_[edge].from, edge);
        }) {}

  Key parse(std::string_view text) override {
    const std::string composed = with_composed_accents(std::string(trimmed(text)));
    for (const std::string_view wanted : {text, std::string_view(composed), unbracketed(composed)}) {
      const Id node = file_.ids_.find(hash_of(wanted), [&](Id id) { return file_.names_[id] == wanted; });
      if (node != IdTable::absent) return node;
    }
    constexpr std::size_t most_considered = 10'000;
    const auto some_names = std::span(file_.names_).first(std::min(file_.names_.size(), most_considered));
    refuse("{} has no position '{}'; {}", name(), shortened(text), suggestion(text, some_names));
  }

  std::string print(Key key) override { return file_.names_[key]; }
  std::optional<Key> start() override { return 0; }

  std::vector<Key> listed() override {
    std::vector<Key> keys(file_.names_.size());
    std::iota(keys.begin(), keys.end(), 0);
    return keys;
  }

 private:
  void generate(Key key, Player player, Turn& turn) override {
    for (const std::uint32_t index : edges_from_[key]) {
      const Edge& edge = file_.edges_[index];
      if (edge.player.value_or(player) != player) continue;
      turn.add(edge.to);
      if (edge.again) turn.again_last();
      if (index < file_.edge_names_.size()) turn.name_last(file_.edge_names_[index]);
    }
    const Ending ending =
        key < file_.endings_.size() ? file_.endings_[key][static_cast<std::size_t>(player)] : Ending::none;
    if (ending != Ending::none && turn.targets().empty()) turn.end(ending);
  }

  GraphFile file_;
  Lists edges_from_;
};

GraphFile::Id GraphFile::add_node(std::string_view name) {
  budget_->tick();
  budget_->hold(names_.size());
  return ids_.intern(
      hash_of(name), [&](Id id) { return names_[id] == name; }, [&] { names_.emplace_back(name); },
      [&](Id id) { return hash_of(names_[id]); });
}

void GraphFile::add_edge(const Edge& edge, std::string_view name) {
  edges_.push_back(edge);
  features_.partizan |= edge.player.has_value();
  features_.extra_turns |= edge.again;
  if (name.empty()) return;
  edge_names_.resize(edges_.size());
  edge_names_.back() = name;
}

void GraphFile::set_ending(Id node, std::optional<Player> player, Ending ending) {
  endings_.resize(names_.size());
  for (const Player side : {Player::left, Player::right}) {
    if (player.value_or(side) == side) endings_[node][static_cast<std::size_t>(side)] = ending;
  }
  features_.partizan |= player.has_value();
  features_.endings |= ending != Ending::lose;
}

std::shared_ptr<Rules> GraphFile::into_rules() {
  if (names_.empty()) refuse("{} holds no position", path_);
  // Such a slip makes a second position, which only the author can judge.
  for (const std::string& name : names_) {
    const std::string plain = without_slips(name);
    if (plain == name ||
        ids_.find(hash_of(plain), [&](Id id) { return names_[id] == plain; }) == IdTable::absent)
      continue;
    budget_->remark(fmt::format("{}: '{}' and '{}' are two different positions", path_, shortened(name),
                                shortened(plain)));
    break;
  }
  return std::make_shared<Game>(std::move(*this));
}

std::optional<Player> parse_player(std::string_view text, const std::string& place) {
  const std::string word = lower_case(trimmed(text));
  if (word == "left" || word == "l") return Player::left;
  if (word == "right" || word == "r") return Player::right;
  if (word.empty() || word == "both" || word == "either") return std::nullopt;
  refuse("{}: the player of a move is left, right or both, not '{}'", place, shortened(text));
}

}  // namespace grundy::detail
