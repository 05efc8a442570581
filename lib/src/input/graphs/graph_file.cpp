#include "input/graphs/graph_file.hpp"

#include <algorithm>
#include <numeric>

#include <grundy/detail/safe_output.hpp>

#include "core/encoding.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"
#include "input/graphs/turn_table.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

/// A label as Graphviz shows it; nothing for one in HTML.
std::optional<std::string> label_text(std::string_view label, std::string_view name) {
  if (has_text(label, "</") || has_text(label, "/>")) return std::nullopt;
  std::string text = replaced(label, "\\N", name);
  for (const std::string_view line_end : {"\\n", "\\l", "\\r"}) text = replaced(text, line_end, "\n");
  return std::string(trimmed(text));
}

}  // namespace

class GraphFile::Game final : public Rules {
 public:
  Game(std::string name, GraphFile&& file, Lists edges_from, std::optional<TurnTable> turns)
      : Rules(std::move(name),
              turns ? turns->traits
                    : Traits{.features = file.features_, .features_certain = true, .finite = true}),
        file_(std::move(file)),
        edges_from_(std::move(edges_from)),
        turns_(std::move(turns)) {}

  Key parse(std::string_view text) override {
    const std::string composed = with_composed_accents(trimmed(text));
    for (const std::string_view wanted : {text, std::string_view(composed), unbracketed(composed)}) {
      if (const Id node = file_.find_node(wanted); node != IdTable::absent) return node;
    }
    if (has_text(text, "\\u00")) {  // A name with an escape code may be typed as it is shown.
      const auto shown = std::ranges::find(file_.names_, composed, terminal_safe);
      if (shown != file_.names_.end()) return static_cast<Key>(shown - file_.names_.begin());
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
    if (turns_)
      std::erase_if(keys, [&](Key key) { return file_.numbers_.nodes[key].junction != Junction::none; });
    return keys;
  }

  [[nodiscard]] std::string title() const override { return file_.title_; }
  std::optional<std::string> caption(Key key) override {
    return key < file_.captions_.size() ? file_.captions_[key] : std::nullopt;
  }
  std::optional<Player> side_to_move(Key key) override {
    return turns_ && !turns_->sides.empty() ? std::optional(turns_->sides[key]) : std::nullopt;
  }
  [[nodiscard]] std::array<std::string_view, 2> side_names() const override {
    return turns_ && !turns_->sides.empty() ? std::array<std::string_view, 2>{"MAX", "MIN"}
                                            : Rules::side_names();
  }

 private:
  void generate(Key key, Player player, Turn& turn) override {
    if (turns_) return turns_->replay(key, player, file_.edge_names_, turn);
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
  std::optional<TurnTable> turns_;  // if the file has numbers
};

std::string GraphFile::place(std::size_t line) const {
  return line == 0 ? path_ : fmt::format("{}:{}", path_, line);
}

GraphFile::Id GraphFile::add_node(std::string_view name) {
  budget_->tick();
  budget_->hold(names_.size());
  std::string composed;  // JSON and XML can spell an accent in ASCII, where decoding does not see it.
  if (!is_ascii(name)) {
    composed = with_composed_accents(name);
    name = composed;
  }
  return ids_.intern(
      hash_text(name), [&](Id id) { return names_[id] == name; }, [&] { names_.emplace_back(name); },
      [&](Id id) { return hash_text(names_[id]); });
}

GraphFile::Id GraphFile::find_node(std::string_view name) const {
  return ids_.find(hash_text(name), [&](Id id) { return names_[id] == name; });
}

void GraphFile::add_move(Id from, Id to, Attributes attributes, std::size_t line) {
  budget_->tick();
  const auto where = [&] {
    return line != 0
               ? place(line)
               : fmt::format("{}, edge {} -> {}", path_, shortened(names_[from]), shortened(names_[to]));
  };
  // A tree shows a position's moves each time that it is reached.
  if (is_numeric_diagram() && std::ranges::count(attributes, "repeat", &GraphAttribute::name) > 0) return;
  Edge edge{from, to, std::nullopt};
  bool has_player = false;
  std::string_view label;
  for (const GraphAttribute& attribute : attributes) {
    const std::string_view value = trimmed(attribute.value);
    if (value.empty()) continue;
    const std::string name = lower_case(attribute.name);
    if (take_edge_number(edge, name, value, where)) continue;
    if (name == "player" || (name == "label" && reading_.labels == Labels::player)) {
      const std::optional<Player> player = player_named(value);
      if (!player && !names_both_players(value))
        refuse("{}: the player of a move is left, right or both, not '{}'", where(), shortened(value));
      if (std::exchange(has_player, true) && player != edge.player)
        refuse("{}: the move is given two different players", where());
      edge.player = player;
    } else if (name == "again") {
      const std::optional<bool> again = truth_named(value);
      if (!again) refuse("{}: 'again' is true or false, not '{}'", where(), shortened(value));
      edge.again = *again;
    } else if (name == "label") {
      if (!is_numeric_diagram()) label = value;
    } else if (name == "name" && is_numeric_diagram()) {
      label = value;
    } else {
      unused_.add(UnusedAttributes::Subject::edge, attribute);
    }
  }
  edges_.push_back(edge);
  features_.partizan |= edge.player.has_value();
  features_.extra_turns |= edge.again;
  if (label.empty()) return;
  edge_names_.resize(edges_.size());
  edge_names_.back() = label;
}

void GraphFile::describe_node(Id node, Attributes attributes) {
  // The ending for both players comes first, so that one for either can override it.
  for (const GraphAttribute& attribute : attributes) {
    if (lower_case(attribute.name) == "ending") set_ending(node, std::nullopt, attribute);
  }
  for (const GraphAttribute& attribute : attributes) {
    if (attribute.value.empty()) continue;
    const std::string name = lower_case(attribute.name);
    if (take_node_number(node, name, trimmed(attribute.value))) continue;
    if (name == "ending_left" || name == "ending_right") {
      set_ending(node, name == "ending_left" ? Player::left : Player::right, attribute);
    } else if (name == "label") {
      if (is_numeral(attribute.value) && attribute.value != names_[node])
        labelled_with_numbers_.push_back(node);
      std::optional<std::string> caption = label_text(attribute.value, names_[node]);
      if (caption && caption != names_[node] && !is_own_diagram_) set_caption(node, *std::move(caption));
    } else if (name == "cut" && is_own_diagram_) {
      remark_once("cut", 0, [&] {
        return fmt::format(
            "this diagram is cut short at '{}', so only its outcomes are those of the whole game",
            shortened(names_[node]));
      });
    } else if (name != "ending") {
      unused_.add(UnusedAttributes::Subject::node, attribute);
    }
  }
}

void GraphFile::set_caption(Id node, std::string caption) {
  if (node >= captions_.size()) captions_.resize(node + 1);
  captions_[node] = std::move(caption);
}

void GraphFile::describe_graph(Attributes attributes) {
  const auto value_of = [&](std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &GraphAttribute::name);
    return found == attributes.end() ? std::string_view() : trimmed(found->value);
  };
  const std::string_view game = value_of("game");
  is_own_diagram_ = is_one_of(game, "partizan impartial numeric");
  if (game == "partizan" || (game == "numeric" && value_of("partizan") == "true")) make_partizan();
  if (game == "numeric") {
    numbers_.goal = value_of("goal");
    if (!is_one_of(numbers_.goal, "time win score"))
      refuse("{} is a diagram from release 0.1.0, which left the chances and scores out; draw it again",
             path_);
  }
  if (!is_own_diagram_) title_ = replaced(label_text(value_of("label"), "").value_or(""), "\n", " ");
  for (const GraphAttribute& attribute : attributes) {
    if (attribute.name == "players" && is_one_of(attribute.value, "1 2")) {
      numbers_.is_solitaire = numbers_.is_solitaire.value_or(attribute.value == "1");
    } else if (attribute.name != "game") {
      unused_.add(UnusedAttributes::Subject::graph, attribute);
    }
  }
}

void GraphFile::set_ending(Id node, std::optional<Player> player, const GraphAttribute& attribute) {
  const std::string word = lower_case(trimmed(attribute.value));
  if (word.empty() || (word == "lose" && (!player || node >= endings_.size()))) return;
  if (!is_one_of(word, "win draw lose")) {
    refuse("{}: the {} of '{}' is win, lose or draw, not '{}'", path_, attribute.name,
           shortened(names_[node]), shortened(attribute.value));
  }
  const Ending ending = word == "win" ? Ending::win : word == "draw" ? Ending::draw : Ending::none;
  endings_.resize(names_.size());
  for (const Player side : {Player::left, Player::right}) {
    if (player.value_or(side) == side) endings_[node][static_cast<std::size_t>(side)] = ending;
  }
  features_.partizan |= player.has_value() && ending != Ending::none;
  features_.endings |= ending != Ending::none;
}

void GraphFile::remark_on_labels() {
  if (reading_.labels == Labels::chance && !numbers_.has_chances)
    budget_->remark(path_ + ": no label of a move is a number, so labels=chance changes nothing");
  if (reading_.normalise && !numbers_.has_chances)
    budget_->remark(path_ + ": no move has a probability, so normalise=yes changes nothing");
  if (reading_.labels == Labels::player && !features_.partizan)
    budget_->remark(path_ + ": no label of a move names a player, so labels=player changes nothing");
  if (is_own_diagram_) return;
  const auto all_labels = [&](const auto& test) {
    return std::ranges::all_of(edge_names_,
                               [&](const std::string& name) { return name.empty() || test(name); });
  };
  if (!features_.partizan &&
      std::ranges::any_of(edge_names_,
                          [](const std::string& name) { return player_named(name).has_value(); }) &&
      all_labels([](const std::string& name) { return player_named(name) || names_both_players(name); })) {
    budget_->remark(fmt::format(
        "{0}: the labels were read as names of moves that both players may make; if they say whose move it "
        "is, write {0}:labels=player",
        path_));
  }
  if (!numbers_.has_chances && std::ranges::any_of(edge_names_, is_proper_chance)) {
    budget_->remark(fmt::format(
        "{0}: the labels look like chances, but were read as names of moves in a game for two; if they are "
        "chances, write {0}:labels=chance",
        path_));
  }
  if (labelled_with_numbers_.empty() || numbers_.has_points) return;
  std::vector<bool> has_moves(names_.size());
  for (const Edge& edge : edges_) has_moves[edge.from] = true;
  const auto leaves =
      std::ranges::count_if(labelled_with_numbers_, [&](Id node) { return !has_moves[node]; });
  // Where every node has a number, the numbers are what the positions are called.
  if (labelled_with_numbers_.size() < names_.size() && leaves > 0) {
    budget_->remark(
        fmt::format("{0}: the numbers on the leaves look like payoffs, but are ignored, and who cannot move "
                    "loses; if they "
                    "are payoffs, write {0}:labels=payoff",
                    path_));
  }
}

std::shared_ptr<Rules> GraphFile::into_rules(std::string name) {
  if (names_.empty()) refuse("{} holds no position", path_);
  if (reading_.labels_are_payoffs) take_payoffs_from_labels();
  remark_on_labels();
  unused_.remark(path_, features_.partizan, *budget_);
  if (!is_own_diagram_) remark_on_names(*this);
  Lists edges_from(names_.size(), [&](const auto& add) {
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) add(edges_[edge].from, edge);
  });
  std::optional<TurnTable> turns;
  if (numbers_.any()) {
    edge_names_.resize(edges_.size());
    endings_.resize(names_.size());
    numbers_.edges.resize(edges_.size());
    numbers_.nodes.resize(names_.size());
    turns = turns_of({path_, names_, edges_, edge_names_, endings_, edges_from, numbers_, features_,
                      reading_.normalise, *budget_});
  }
  return std::make_shared<Game>(std::move(name), std::move(*this), std::move(edges_from), std::move(turns));
}

}  // namespace grundy::detail
