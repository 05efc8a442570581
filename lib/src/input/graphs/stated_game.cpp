#include "input/graphs/stated_game.hpp"

#include <set>

#include "core/players.hpp"
#include "input/graphs/labels.hpp"
#include "input/tables/numerals.hpp"

namespace grundy::detail::readers {
namespace {

class Interpreter {
 public:
  explicit Interpreter(PlainGraph& graph)
      : graph_(graph), reading_(graph.reading), degrees_(graph), reader_(graph.reading) {}

  StatedGame interpret() {
    if (graph_.names.size() == 0) refuse("{} holds no position", reading_.path);
    game_.edges.reserve(graph_.edges.size());
    for (const PlainGraph::Edge& edge : graph_.edges) game_.edges.push_back({edge.from, edge.to});
    game_.features.partizan = graph_.is_partizan;
    numbers_.is_solitaire = reading_.is_solitaire;
    numbers_.has_owners = graph_.is_tree || reading_.labels_are_payoffs;
    if (graph_.is_tree) game_.captions.assign(graph_.names.size(), "");
    graph_.each_attribute(Subject::graph, [&](Id, Key key, std::string_view value) { of_graph(key, value); });
    graph_.each_attribute(Subject::edge,
                          [&](Id id, Key key, std::string_view value) { of_edge(id, key, value); });
    graph_.each_attribute(Subject::node,
                          [&](Id id, Key key, std::string_view value) { of_node(id, key, value); });
    if (graph_.is_undirected) {
      reading_.fault(0,
                     "there are undirected edges, but a move has a direction; give each its own arrow, "
                     "or if the graph is a board, name a game such as node-kayles before it");
    }
    if (!is_diagram_) read_node_labels();
    check_unused();
    if (!is_diagram_ && !reading_.literal) check_doubts();
    finish();
    return std::move(game_);
  }

 private:
  using Id = PlainGraph::Id;
  using Key = const PlainGraph::Key&;

  [[nodiscard]] std::string place_of(Id edge) const {
    const auto [from, to, line] = graph_.edges[edge];
    return line != 0 ? reading_.place(line)
                     : fmt::format("{}, edge {} -> {}", reading_.path, graph_.names.shown(from),
                                   graph_.names.shown(to));
  }
  /// Each list is made when its first item is set.
  template <class Item>
  static Item& item_in(std::vector<Item>& list, Id index, std::size_t size) {
    list.resize(size);
    return list[index];
  }
  [[nodiscard]] auto& numbers_of_node(Id node) { return item_in(numbers_.nodes, node, graph_.names.size()); }

  /// Refuses a second attribute that says the same thing of one edge.
  void claim(Id edge, Meaning meaning, std::string_view what) {
    if (std::exchange(last_edges_.try_emplace(meaning, IdTable::absent).first->second, edge) == edge)
      refuse("{}: the move is given two {}", place_of(edge), what);
  }

  void of_graph(Key key, std::string_view value) {
    if (key.word == "directed") {
      graph_.is_undirected |= truth_named(value) != true;
    } else if (key.word == "players" && is_one_of(value, "1 2")) {
      numbers_.is_solitaire = numbers_.is_solitaire.value_or(value == "1");
    } else if (is_one_of(key.word, "start root") && graph_.names.find(value) != IdTable::absent) {
      stated_start_ = graph_.names.find(value);
    } else if (key.meaning == Meaning::label) {
      game_.title = replaced(label_text(value, "").value_or(""), "\n", " ");
    } else if ((key.word == "game" && is_one_of(value, "impartial partizan numeric")) ||
               key.word == "partizan") {
      is_diagram_ |= key.word == "game";
      game_.features.partizan |= value == "partizan" || value == "true";
    } else if (key.word == "goal" && is_one_of(value, "time win score") && graph_.names.is_literal) {
      numbers_.goal = value;
    } else if (key.word == "partial") {
      reading_.fault(0, "this diagram does not hold the whole game: {}", shortened(value));
    } else if (key.meaning != Meaning::name && key.meaning != Meaning::marking && key.word != "style") {
      unused_.insert(key.spelling);
    }
  }

  void of_edge(Id edge, Key key, std::string_view value) {
    const bool is_weight =
        key.meaning == Meaning::weight && !reading_.normalise && !reading_.labels_are_chances;
    if (key.meaning >= Meaning::label && key.meaning <= Meaning::action) {
      of_edge_label(edge, key, value);
    } else if (is_weight) {
      if (exact_numeral(value) != 1) weight_ = key.spelling;
    } else if (key.meaning == Meaning::probability || key.meaning == Meaning::weight) {
      set_chance(edge, value, has_text(key.spelling, "%"));
    } else if (key.meaning == Meaning::gain) {
      claim(edge, key.meaning, "gains");
      item_in(numbers_.edges, edge, graph_.edges.size()).gain =
          reader_.points(value, "gain", [&] { return place_of(edge); });
      numbers_.has_points = numbers_.has_gains = true;
    } else if (key.meaning == Meaning::again) {
      if (!truth_named(value))
        refuse("{}: 'again' is true or false, not '{}'", place_of(edge), shortened(value));
      game_.features.extra_turns |= game_.edges[edge].again = *truth_named(value);
    } else if (key.meaning == Meaning::owner && (key.word == "player" || names_players(value)) &&
               owner_named(value) == Owner::none) {
      set_player(edge, value);
    } else if (key.word == "directed" || is_one_of(lower_case(value), "directed undirected")) {
      graph_.is_undirected |= lower_case(value) != "directed" && truth_named(value) != true;
    } else if (key.meaning == Meaning::owner || key.meaning == Meaning::payoff ||
               key.meaning == Meaning::ending) {
      of_node(key.meaning == Meaning::owner ? game_.edges[edge].from : game_.edges[edge].to, key, value);
    } else if (key.meaning == Meaning::marking) {
      markings_[key.word].add(value);
    } else if (key.meaning != Meaning::special || !is_one_of(key.word, "style dir shape")) {
      unused_.insert(key.spelling);
    } else if (key.word == "dir" ? value != "forward" : has_text(value, "invis")) {
      refuse("{}: with {}={} the picture does not show this move; draw it as an arrow, or write {}",
             place_of(edge), key.word, shortened(value), reading_.with("ignore=" + key.word));
    }
  }

  void of_edge_label(Id edge, Key key, std::string_view value) {
    if (key.meaning == Meaning::label && !numbers_.goal.empty()) return;
    const bool may_say_more =
        key.meaning == Meaning::label || (key.meaning == Meaning::name && graph_.is_table);
    if (may_say_more && reading_.labels_are_players) return set_player(edge, value);
    if (may_say_more && reading_.labels_are_chances) {
      const std::vector<std::string_view> numbers =
          formula_in(value, reading_) ? std::vector{value} : numbers_in_label(value);
      if (numbers.size() > 1)
        refuse("{}: the label '{}' has more numbers than a chance; give a gain as an attribute",
               place_of(edge), shortened(value));
      if (!numbers.empty()) set_chance(edge, numbers[0], false);
      if (!numbers.empty() && (numbers[0] == value || value.starts_with("p="))) return;
    }
    if (key.meaning == Meaning::label || (may_say_more && is_proper_chance(value)))
      markings_["label"].add(value);
    if (key.word == "label")
      markings_["label"].add_signs(value, graph_.names[game_.edges[edge].from],
                                   graph_.names[game_.edges[edge].to]);
    claim(edge, key.meaning, "names");
    numbers_.has_actions |= key.meaning == Meaning::action;
    const auto names_edge = [&](const auto& last) {
      return last.first > key.meaning && last.first <= Meaning::action && last.second == edge;
    };
    if (std::ranges::none_of(last_edges_, names_edge))
      item_in(game_.edge_names, edge, graph_.edges.size()) = value;
  }

  void of_node(Id node, Key key, std::string_view value) {
    const std::optional<Player> side =
        player_named(std::string_view(key.word).substr(std::min<std::size_t>(key.word.size(), 6)));
    if (key.meaning == Meaning::payoff || (is_diagram_ && key.word.starts_with("payoff"))) {
      set_payoff(node, side, value);
    } else if (key.meaning == Meaning::ending) {
      set_ending(node, side, value);
    } else if (key.meaning == Meaning::owner && owner_named(value) != Owner::none) {
      set_owner(node, owner_named(value));
    } else if (key.meaning == Meaning::is_max && truth_named(value)) {
      set_owner(node, *truth_named(value) ? Owner::max : Owner::min);
    } else if (key.meaning == Meaning::label) {
      if (!is_diagram_)
        item_in(game_.captions, node, graph_.names.size()) = label_text(value, graph_.names[node]);
    } else if (key.meaning == Meaning::special && is_one_of(key.word, "shape style")) {
      if (is_one_of(value, "triangle invtriangle"))
        shown_owners_.emplace_back(node, value == "triangle" ? Owner::max : Owner::min);
      if (is_one_of(value, "point none invis")) faint_nodes_.insert(node);
    } else if (key.meaning == Meaning::marking && owner_named(value) != Owner::none) {
      shown_owners_.emplace_back(node, owner_named(value));
    } else if (is_diagram_ && key.word == "cut") {
      reading_.fault(
          0, "this diagram is cut short at '{}', so it does not hold the game; draw it without `depth`",
          graph_.names.shown(node));
    } else if (is_diagram_ && key.word == "junction" && !numbers_.goal.empty()) {
      numbers_of_node(node).junction = value == "choice"   ? Junction::choice
                                       : value == "gamble" ? Junction::gamble
                                                           : Junction::end;
    } else if (key.meaning != Meaning::name && key.meaning != Meaning::marking &&
               !(is_diagram_ && is_one_of(key.word, "outcome pruned")) &&
               !(key.meaning == Meaning::owner && !degrees_.has_moves[node] &&
                 is_one_of(lower_case(value), "leaf terminal both"))) {
      unused_.insert(key.spelling);
    }
  }

  void set_player(Id edge, std::string_view value) {
    if (!names_players(value))
      refuse("{}: the player of a move is left, right or both, not '{}'", place_of(edge), shortened(value));
    claim(edge, Meaning::owner, "players");
    game_.edges[edge].player = player_named(value);
    game_.features.partizan |= game_.edges[edge].player.has_value();
  }

  void set_chance(Id edge, std::string_view value, bool in_percent) {
    const RationalFunction chance = reader_.chance(value, in_percent, [&] { return place_of(edge); });
    std::optional<RationalFunction>& known = item_in(numbers_.edges, edge, graph_.edges.size()).chance;
    if (std::exchange(known, chance).value_or(chance) != chance)
      refuse("{}: the move is given two probabilities", place_of(edge));
    numbers_.has_chances = true;
  }

  void set_owner(Id node, Owner owner) {
    const Owner known = std::exchange(numbers_of_node(node).owner, owner);
    if (known != Owner::none && known != owner)
      reading_.fault(0, "'{}' is given two different owners", graph_.names.shown(node));
    (owner == Owner::chance ? numbers_.has_chances : numbers_.has_owners) = true;
  }

  void set_payoff(Id node, std::optional<Player> player, std::string_view value) {
    if (degrees_.has_moves[node] && (graph_.is_tree || reading_.labels_are_payoffs)) {
      if (reading_.ignores("inner")) return;
      reading_.doubt(0, "ignore=inner",
                     "'{}' has a number, but only a leaf has a payoff; give it to a move as its gain, or",
                     graph_.names.shown(node));
    }
    const Rational payoff = reader_.points(value, "payoff", [&] {
      return fmt::format("{}, leaf '{}'", reading_.path, graph_.names.shown(node));
    });
    for (const Player side : both_players) {
      if (player.value_or(side) != side) continue;
      const Rational known =
          std::exchange(numbers_of_node(node).payoffs[side_of(side)], payoff).value_or(payoff);
      if (known != payoff)
        reading_.fault(
            0, "'{}' is given the payoffs {} and {}; a payoff belongs to a position, and a gain to a move",
            graph_.names.shown(node), known.text(), payoff.text());
    }
    numbers_.has_points = has_payoffs_ = true;
  }

  void set_ending(Id node, std::optional<Player> player, std::string_view value) {
    const std::string word = lower_case(value);
    const Ending ending = word == "win" ? Ending::win : word.starts_with('l') ? Ending::none : Ending::draw;
    if (!is_one_of(word, "win lose loss draw tie") ||
        endings_.try_emplace({node, player}, ending).first->second != ending)
      reading_.fault(0, "'{}' needs one ending, which is win, lose or draw, but has '{}'",
                     graph_.names.shown(node), shortened(value));
    game_.features.partizan |= player.has_value() && ending != Ending::none;
    game_.features.endings |= ending != Ending::none;
  }

  /// In a game with payoffs, labels such as MIN and triangles give owners; and if so asked, labels give the
  /// payoffs.
  void read_node_labels() {
    const bool give_payoffs = reading_.labels_are_payoffs && !graph_.is_tree;
    if (give_payoffs) game_.captions.resize(graph_.names.size());
    for (Id node = 0; node < game_.captions.size() && (give_payoffs || (has_payoffs_ && !reading_.literal));
         ++node) {
      std::optional<std::string>& caption = game_.captions[node];
      const std::string label = caption.value_or(give_payoffs ? graph_.names[node] : "");
      const Owner owner = owner_in_label(label);
      const bool is_leaf = !degrees_.has_moves[node];
      const bool is_payoff = give_payoffs && ((is_leaf && !numbers_of_node(node).payoffs[0]) ||
                                              (label != graph_.names[node] && is_numeral(label)));
      if (is_payoff) set_payoff(node, std::nullopt, label);
      if (!is_leaf && owner != Owner::none) set_owner(node, owner);
      if (is_payoff || (!is_leaf && owner_named(label) != Owner::none)) caption = "";
    }
    for (const auto& [node, owner] : shown_owners_) {
      if (has_payoffs_ && degrees_.has_moves[node]) set_owner(node, owner);
    }
  }

  void check_unused() const {
    if (!weight_.empty())
      reading_.doubt(0, "normalise=yes ignore=weight", "'{}' may give chances, or be no part of the game;",
                     weight_);
    std::vector<std::string> names(unused_.begin(), unused_.end());
    const std::string shown = shortened(joined(names, "', '"));
    std::ranges::transform(names, names.begin(), heading_word);
    if (!names.empty()) {
      reading_.doubt(0, "ignore=" + shortened(joined(names, ","), 200),
                     "the {} '{}' may be part of the game, but is not understood; use player, again, name, "
                     "probability, gain, owner, payoff or ending, or",
                     graph_.is_table ? "column" : "attribute", shown);
    }
    if ((reading_.labels_are_chances || reading_.normalise) && !numbers_.has_chances)
      reading_.fault(0, "no move has a number that could be its chance");
    if (reading_.labels_are_players && !last_edges_.contains(Meaning::owner))
      reading_.fault(0, "no move has a label that could name its player");
  }

  /// In drawings of automata, an arrow from nowhere points at the start. As a move, it would swap the
  /// players.
  void check_start_marker() const {
    if (faint_nodes_.size() != 1 || degrees_.is_entered[*faint_nodes_.begin()]) return;
    const Id marker = *faint_nodes_.begin();
    if (std::ranges::count(game_.edges, marker, &StatedGame::Edge::from) != 1) return;
    const Id start = std::ranges::find(game_.edges, marker, &StatedGame::Edge::from)->to;
    reading_.doubt(
        0, "literal=yes",
        "'{}' may only point at the start; delete it and give the graph start=\"{}\", or for a move,",
        graph_.names.shown(marker), graph_.names.shown(start));
  }

  void check_doubts() const {
    check_start_marker();
    for (const auto& [attribute, markings] : markings_) markings.check(attribute, game_, reading_);
    // Where each node has a number of its own, the numbers are what the positions are called.
    std::set<std::string_view> numbers;
    bool is_on_leaf = false;
    for (Id node = 0; node < game_.captions.size() && !has_payoffs_; ++node) {
      const std::string label = lower_case(game_.captions[node].value_or(""));
      if (!numbers_.has_owners && label != lower_case(graph_.names[node]) &&
          is_one_of(label, "max min draw tie"))
        reading_.doubt(0, "literal=yes", "'{}' is only a label; give an owner or an ending, or", label);
      if (!is_numeral(label)) continue;
      numbers.insert(*game_.captions[node]);
      is_on_leaf |= !degrees_.has_moves[node] && game_.captions[node] != graph_.names[node];
    }
    if (is_on_leaf && numbers.size() < graph_.names.size())
      reading_.doubt(0, "labels=payoff literal=yes", "the numbers on the leaves may be payoffs, or names;");
    std::vector<bool> described(graph_.names.size());
    for (Id node = 0; node < numbers_.nodes.size() && has_payoffs_; ++node) {
      described[node] = numbers_.nodes[node].payoffs[0].has_value();
      if (!described[node] && !degrees_.has_moves[node] && numbers_.has_owners && endings_.empty())
        reading_.doubt(0, "literal=yes", "the leaf '{}' has no payoff; give it one, or for 0,",
                       graph_.names.shown(node));
    }
    if (!graph_.is_tree) check_names(graph_, degrees_, described);
  }

  void finish() {
    const std::size_t size = graph_.names.size();
    game_.edges_from = Lists(size, [&](const auto& add) {
      for (std::uint32_t edge = 0; edge < game_.edges.size(); ++edge) add(game_.edges[edge].from, edge);
    });
    if (numbers_.any()) {
      game_.edge_names.resize(game_.edges.size());
      game_.endings.resize(size);
      numbers_.edges.resize(game_.edges.size());
      numbers_.nodes.resize(size);
    }
    // The ending for both players is sorted first, so that one for either overrides it.
    for (const auto& [subject, ending] : endings_) {
      const Id node = subject.first;
      for (const Player side : both_players) {
        if (subject.second.value_or(side) == side) item_in(game_.endings, node, size)[side_of(side)] = ending;
      }
      const auto goes_on = [&](std::uint32_t edge) {
        return !numbers_.has_chances || (game_.edges[edge].to != node && numbers_.edges[edge].chance != 0);
      };
      if (!game_.features.partizan && !is_diagram_ && std::ranges::any_of(game_.edges_from[node], goes_on))
        reading_.fault(0, "'{}' has an ending, but play does not end there; delete one or the other",
                       graph_.names.shown(node));
    }
    for (Id node = 0; node < game_.captions.size(); ++node) {
      if (game_.captions[node] == graph_.names[node]) game_.captions[node].reset();
    }
    if (is_diagram_) game_.title.clear();
    // A tree for points starts at its root, though it may be written from its leaves up.
    const std::vector<bool>& entered = degrees_.is_entered;
    const bool is_tree = numbers_.has_owners || (numbers_.has_points && game_.edges.size() + 1 == size);
    if (is_tree && std::count(entered.begin(), entered.end(), false) == 1)
      game_.start = static_cast<Id>(std::find(entered.begin(), entered.end(), false) - entered.begin());
    game_.start = stated_start_.value_or(game_.start);
    game_.names = std::move(graph_.names);
  }

  PlainGraph& graph_;
  const Reading& reading_;
  Degrees degrees_;
  NumberReader reader_;
  StatedGame game_;
  GraphNumbers& numbers_ = game_.numbers;
  bool is_diagram_ = false;  // one of our own, whose labels and colours say nothing new
  bool has_payoffs_ = false;
  std::optional<Id> stated_start_;
  std::map<std::pair<Id, std::optional<Player>>, Ending> endings_;
  std::vector<std::pair<Id, Owner>> shown_owners_;
  std::set<Id> faint_nodes_;          // drawn as a point, or not at all
  std::map<Meaning, Id> last_edges_;  // that were given an attribute of each meaning
  std::map<std::string, Markings> markings_;
  std::set<std::string> unused_;
  std::string weight_;  // its heading, if a weight other than 1 is unused
};

}  // namespace

StatedGame game_stated_by(PlainGraph& graph) { return Interpreter(graph).interpret(); }

}  // namespace grundy::detail::readers
