#include "values/loopy/vocabulary.hpp"

#include <algorithm>
#include <ranges>

#include "core/text.hpp"
#include "values/loopy/arithmetic.hpp"
#include "values/loopy/sides.hpp"
#include "values/short/typography.hpp"

namespace grundy::detail::loopy {
namespace {

constexpr ValueId pass_id = kept_flag | draft_flag;
constexpr std::size_t refers_to_none = SIZE_MAX;

constexpr auto loopy_words =
    std::to_array<std::string_view>({"pass", "on", "off", "over", "under", "upon", "dud"});

class BareVocabulary final : public LoopyVocabulary {
 public:
  explicit BareVocabulary(Forms& forms) : forms_(forms) {}
  Forms& forms() override { return forms_; }

 private:
  Forms& forms_;
};

}  // namespace

ValueId LoopyVocabulary::id_of(Sided game) {
  if (const std::optional<ValueId> id = game.as_short()) return *id;
  values_.push_back(game);
  return static_cast<ValueId>(values_.size() - 1) | kept_flag;
}

Sided LoopyVocabulary::sided(ValueId id) const {
  if (id == pass_id) refuse("'pass' can only be a whole option, as in {{0|pass}}");
  if (is_draft(id))
    refuse("inside its own braces, a named node can only be a whole option, as in a{{1||a|0}}");
  return is_short(id) ? Sided(id) : values_[index_of(id)];
}

void LoopyVocabulary::begin_expression() {
  vertices_.clear();
  outermost_.clear();
  open_.clear();
}

bool LoopyVocabulary::names_open_node(std::string_view name) const {
  return std::ranges::count(open_, name, &OpenNode::name) > 0;
}

bool LoopyVocabulary::is_loopy_word(std::string_view name) {
  return std::ranges::count(loopy_words, name) > 0;
}

Term LoopyVocabulary::variable(std::string_view name) {
  for (const OpenNode& node : std::views::reverse(open_)) {
    if (node.name == name) return {node.vertex};
  }
  if (!is_loopy_word(name)) return Vocabulary::variable(name);
  return {name == "pass" ? pass_id : loopy_constant(name)};
}

ValueId LoopyVocabulary::loopy_constant(std::string_view name) {
  Store& store = forms().store;
  const auto form = [&](NodeList lefts, NodeList rights) {
    return LoopyVocabulary::braces(store, {std::move(lefts), std::move(rights)});
  };
  if (name == "on") return id_of(Sided(Forms::on));
  if (name == "off") return id_of(Sided(Forms::off));
  if (name == "dud") return id_of({Forms::on, Forms::off});
  if (name == "over") return form({Store::zero}, {pass_id});
  if (name == "under") return form({pass_id}, {Store::zero});
  if (name == "^<on>") return form({Store::zero}, {form({Store::zero}, {Store::zero, pass_id})});
  return form({pass_id}, {store.nimber(1)});  // upon, which is also written ^[on]
}

ValueId LoopyVocabulary::value_of(const Term& term) {
  return short_value_of(forms(), sided(operand(term)), "this");
}

Node LoopyVocabulary::add_vertex(OptionLists options, std::size_t outermost) {
  const Node vertex = draft_vertex(vertices_.size());
  each_option(options, [&](ValueId& option) {
    if (is_draft(option) && option != pass_id) outermost = std::min(outermost, outermost_[index_of(option)]);
    if (option == pass_id) option = vertex;
  });
  vertices_.push_back(std::move(options));
  outermost_.push_back(outermost);
  return vertex;
}

Sided LoopyVocabulary::evaluate(Node vertex) {
  const NodeList members = forms().followers({&vertex, 1}, vertices_, is_draft);
  std::unordered_map<Node, Node> places;
  for (const Node member : members) places.emplace(member, draft_vertex(places.size()));
  Draft graph;
  std::vector<Sided> exits;
  for (const Node member : members) {
    each_option(graph.emplace_back(vertices_[index_of(member)]), [&](Node& option) {
      if (!is_draft(option)) exits.push_back(sided(option));
      option = is_draft(option) ? places[option] : static_cast<Node>(exits.size() - 1);
    });
  }
  return values_of(forms(), std::move(graph), exits).front();
}

ValueId LoopyVocabulary::braces(Store& store, const OptionLists& options) {
  if (has_short_options(options)) return Vocabulary::braces(store, options);
  const Node vertex = add_vertex(options, refers_to_none);
  return outermost_.back() == refers_to_none ? id_of(evaluate(vertex)) : vertex;
}

void LoopyVocabulary::open_node(std::string_view name) {
  open_.push_back({std::string(name), add_vertex({}, open_.size())});
}

ValueId LoopyVocabulary::close_node(ValueId game) {
  const Node vertex = open_.back().vertex;
  open_.pop_back();
  if (!is_draft(game)) return game;
  vertices_[index_of(vertex)] = vertices_[index_of(game)];
  return outermost_[index_of(game)] < open_.size() ? game : id_of(evaluate(vertex));
}

ValueId LoopyVocabulary::juxtaposed(Store& store, ValueId g, ValueId h) {
  return is_short(g | h) ? store.add(g, h) : id_of(loopy::sum(forms(), sided(g), sided(h)));
}

ValueId LoopyVocabulary::negative(Store& store, ValueId game) {
  return is_short(game) ? store.negate(game) : id_of(loopy::negative(forms(), sided(game)));
}

ValueId LoopyVocabulary::tiny(Store& store, ValueId game, Player favoured) {
  if (is_short(game)) return Vocabulary::tiny(store, game, favoured);
  const ValueId threat = LoopyVocabulary::braces(store, {{{Store::zero}, {negative(store, game)}}});
  const ValueId result = LoopyVocabulary::braces(store, {{{Store::zero}, {threat}}});
  return favoured == Player::left ? result : negative(store, result);
}

std::partial_ordering LoopyVocabulary::order(Store& store, ValueId g, ValueId h) {
  return is_short(g | h) ? Vocabulary::order(store, g, h) : compare(forms(), sided(g), sided(h));
}

ValueId LoopyVocabulary::with_sides(ValueId upper, ValueId lower) {
  return id_of(loopy::with_sides(forms(), sided(upper), sided(lower)));
}

bool has_loopy_notation(std::string_view text) {
  const std::string plain = plain_notation(text);
  for (std::size_t at = 0; at < plain.size(); ++at) {
    std::size_t end = at;
    while (end < plain.size() && (is_letter(plain[end]) || (end > at && is_digit(plain[end])))) ++end;
    const std::string_view word = std::string_view(plain).substr(at, end - at);
    if (std::ranges::count(loopy_words, word) > 0 || plain[end] == '&' || (end > at && plain[end] == '{'))
      return true;
    at = end;
  }
  return false;
}

Sided parse_value(Forms& forms, std::string_view text) {
  BareVocabulary vocabulary(forms);
  const std::string plain = plain_notation(text);
  return vocabulary.sided(
      vocabulary.operand(evaluate_notation(forms.theory, plain, 0, plain.size(), vocabulary)));
}

}  // namespace grundy::detail::loopy
