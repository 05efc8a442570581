#include "input/lua/lua_rules.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "input/lua/script.hpp"

namespace grundy::detail {
namespace {

using Verb = Utterance::Verb;

/// A position is one record, or after `:plus` several, of which a move changes one.
class LuaRules final : public Rules {
 public:
  explicit LuaRules(std::unique_ptr<Script> script)
      : Rules(script->name(), script->traits()), script_(std::move(script)) {}

  Key parse(std::string_view text) override {
    const std::size_t wanted = script_->field_count();
    std::vector<Record> records = parse_records(text);
    if (records.size() > 1 && !traits().splits)
      refuse("the positions of {} do not split; write a sum as GAME POSITION + GAME POSITION", name());
    std::vector<Key> parts;
    for (Record& record : records) {
      if (wanted > 1 && record.shape == std::vector{Record::Field{Record::Type::list, wanted}}) {
        record.shape.assign(wanted, {Record::Type::integer, 1});  // brackets around the whole position
      }
      if (wanted != 0 && record.shape.size() != wanted) {
        refuse(
            "a position of {} has {}, but '{}' has {}; write the fields between commas, and a list in "
            "brackets: [1,2,3]",
            name(), counted(wanted, "field"), shortened(text), record.shape.size());
      }
      parts.push_back(script_->codec().encode(record));
    }
    return script_->codec().join(parts);
  }

  std::string print(Key key) override {
    std::vector<std::string> texts;
    for (const Key part : parts_of(key)) texts.push_back(script_->print(part));
    return joined(texts, " + ");
  }

  std::optional<Key> start() override { return script_->start(); }

  Key canonical(Key key, Budget& budget) override {
    if (!traits().splits) return script_->canonical(key, budget);
    Parts parts;
    split(key, parts, budget);
    std::ranges::sort(parts.keys);
    return script_->codec().join(parts.keys);
  }

  void split(Key key, Parts& parts, Budget& budget) override {
    if (!traits().splits) return parts.add(script_->canonical(key, budget));
    for (const Key part : parts_of(key)) parts.add(script_->canonical(part, budget));
  }

  /// Lists the parts directly, so that no key is made for their sum.
  void expand_parts(Key key, Player player, Turn& turn, Parts& parts) override {
    if (!traits().splits || traits().features != Features{.partizan = traits().features.partizan}) {
      return Rules::expand_parts(key, player, turn, parts);
    }
    parts.clear();
    bool is_over = false;
    for (const Utterance& move : script_->list_moves(key, player, false, turn.budget())) {
      is_over |= move.verb != Verb::move;
      parts.add(move.target);
      parts.keys.insert(parts.keys.end(), move.more_parts.begin(), move.more_parts.end());
      parts.end_option();
    }
    if (is_over) return Rules::expand_parts(key, player, turn, parts);
    for (Key& part : parts.keys) part = script_->canonical(part, turn.budget());
  }

  [[nodiscard]] std::vector<std::string> strategy_names() const override {
    return script_->has_strategy() && !traits().splits ? std::vector<std::string>{"strategy"}
                                                       : std::vector<std::string>{};
  }
  std::size_t choose(std::string_view /*strategy*/, const Decision& decision, Budget& budget) override {
    return script_->choose(decision, budget);
  }

 private:
  [[nodiscard]] std::vector<Key> parts_of(Key key) {
    std::vector<Key> parts;
    script_->codec().parts_of(key, parts);
    return parts;
  }

  void generate(Key key, Player player, Turn& turn) override {
    script_->codec().parts_of(key, parts_);
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const std::vector<Utterance>& said =
          script_->list_moves(parts_[index], player, turn.keeps_names(), turn.budget());
      try {
        for (std::size_t at = 0; at < said.size(); ++at) replay(said, at, index, turn);
      } catch (const InputError& error) {
        refuse("{}: {} (in position {})", name(), error.what(), shortened(print(key)));
      }
    }
  }

  void replay(const std::vector<Utterance>& said, std::size_t at, std::size_t part, Turn& turn) {
    const Utterance& utterance = said[at];
    if (parts_.size() > 1 && (utterance.verb == Verb::roll || utterance.verb == Verb::ending)) {
      if (utterance.ending == Ending::lose) return;
      refuse("a roll, win, draw or finish has no meaning in one of several parts; do without :plus");
    }
    switch (utterance.verb) {
      case Verb::roll:
        turn.roll(utterance.weight, utterance.name);
        if (utterance.weight > 0 && (at + 1 == said.size() || said[at + 1].verb == Verb::roll) &&
            !std::exchange(remarked_on_idle_roll_, true)) {
          turn.budget().remark(
              fmt::format("{}: in position {} a roll has no move, so it ends the game; write lose() to say "
                          "so, or a move that changes nothing to pass",
                          name(), shortened(script_->print(parts_[part]))));
        }
        break;
      case Verb::ending: turn.end(utterance.ending, utterance.points); break;
      case Verb::odds: break;
      case Verb::move:
        turn.add(target_of(utterance, part));
        if (!utterance.name.empty()) turn.name_last(utterance.name);
        add_extras(utterance, turn);
        break;
      case Verb::gamble:
        turn.gamble(utterance.name);
        for (const Utterance& result : std::span(said).subspan(at)) {
          if (result.gamble != at) continue;
          turn.odds(result.weight, target_of(result, part));
          add_extras(result, turn);
        }
        break;
    }
  }

  static void add_extras(const Utterance& step, Turn& turn) {
    if (step.points != 0) turn.gain_last(step.points);
    if (step.again) turn.again_last();
  }

  [[nodiscard]] Key target_of(const Utterance& step, std::size_t part) {
    if (parts_.size() == 1 && step.more_parts.empty()) return step.target;
    std::vector<Key> after = parts_;
    after[part] = step.target;
    after.insert(after.begin() + static_cast<std::ptrdiff_t>(part) + 1, step.more_parts.begin(),
                 step.more_parts.end());
    return script_->codec().join(after);
  }

  std::unique_ptr<Script> script_;
  std::vector<Key> parts_;
  bool remarked_on_idle_roll_ = false;
};

}  // namespace

std::shared_ptr<Rules> load_rules_file(const std::string& path, const std::string& source,
                                       std::string_view options, Budget& budget) {
  return std::make_shared<LuaRules>(std::make_unique<Script>(path, source, options, budget));
}

}  // namespace grundy::detail
