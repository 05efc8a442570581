#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <grundy/detail/codec.hpp>
#include <grundy/detail/rules.hpp>
#include <grundy/error.hpp>
#include <grundy/moves.hpp>

namespace grundy::detail {

/// Erases a ruleset's type: one virtual call for each position, everything below it inlined.
template <class Ruleset>
class Adapter : public Rules {
 public:
  using State = typename Ruleset::State;

  // What is marked cold runs seldom, so the compiler need not spend its time on it for each game.
  [[gnu::cold]] Adapter(std::string name, Ruleset ruleset, const Traits& traits = {})
      : Rules(std::move(name), complete(ruleset, traits)), ruleset_(std::move(ruleset)), codec_(packer()) {}
  [[gnu::cold]] ~Adapter() override = default;

  [[nodiscard]] Key encode(const State& state) { return codec_.encode(state); }

  Key parse(std::string_view text) override {
    if constexpr (requires { ruleset_.parse(text); }) {
      return codec_.encode(ruleset_.parse(text));
    } else {
      return codec_.encode(parse_plainly(text));
    }
  }

  std::optional<Key> key_of_counts(std::span<const std::int64_t> counts) override {
    if constexpr (requires { ruleset_.of_counts(counts); }) return codec_.encode(ruleset_.of_counts(counts));
    return std::nullopt;
  }

  std::string print(Key key) override {
    State state = codec_.decode(key);
    if constexpr (requires { ruleset_.print(state); }) {
      return ruleset_.print(state);
    } else if constexpr (std::same_as<State, std::string>) {
      return state;
    } else {
      return print_fields(flattened(state));
    }
  }

  std::optional<Fields> fields(Key key) override {
    if constexpr (requires(State state) { std::optional<Fields>(ruleset_.fields(state)); }) {
      const std::optional<Fields> own(ruleset_.fields(codec_.decode(key)));
      return own ? own : Rules::fields(key);
    } else if constexpr (std::same_as<State, std::string> ||
                         requires(State state) { ruleset_.print(state); }) {
      return Rules::fields(key);
    } else {
      return flattened(codec_.decode(key));
    }
  }

  [[gnu::cold]] void draw(Key key, Picture& picture) override {
    if constexpr (requires(State state) { ruleset_.draw(state, picture); })
      ruleset_.draw(codec_.decode(key), picture);
  }

  std::string luck(Key from, Key to) override {
    if constexpr (requires(State state) { ruleset_.luck(state, state); })
      return ruleset_.luck(codec_.decode(from), codec_.decode(to));
    return {};
  }

  std::optional<Player> side_to_move(Key key) override {
    if constexpr (names_sides) return ruleset_.side_to_move(codec_.decode(key));
    return std::nullopt;
  }

  [[nodiscard]] std::array<std::string_view, 2> side_names() const override {
    if constexpr (names_sides) return Ruleset::side_names;
    return Rules::side_names();
  }

  std::optional<Key> start() override {
    if constexpr (requires { ruleset_.start(); }) return codec_.encode(ruleset_.start());
    return std::nullopt;
  }

  Key canonical(Key key, Budget& /*budget*/) override {
    if constexpr (symmetric && std::same_as<State, Fields>) {
      // The list keeps its room, since a search asks this for every option.
      packer().unpack(key, spare_);
      spare_ = ruleset_.canonical(std::move(spare_));
      return packer().pack(spare_);
    } else if constexpr (symmetric) {
      return codec_.encode(ruleset_.canonical(codec_.decode(key)));
    }
    return key;
  }

  void split(Key key, Parts& parts, Budget& budget) override {
    if constexpr (splits) {
      ruleset_.split(codec_.decode(key), PartSink{this, &parts});
    } else {
      parts.add(Adapter::canonical(key, budget));
    }
  }

  void expand_parts(Key key, Player player, Turn& turn, Parts& parts) override {
    expand(key, player, turn);
    parts.clear();
    if constexpr (splits) {
      for (const Key option : turn.targets()) {
        Adapter::split(option, parts, turn.budget());
        parts.end_option();
      }
    } else {
      parts.keys = turn.targets();
      for (Key& option : parts.keys) option = Adapter::canonical(option, turn.budget());
    }
  }

  std::optional<Bounds> bounds(Key key, Player mover) override {
    if constexpr (requires(State state) { Bounds(ruleset_.score_bounds(state, mover)); })
      return ruleset_.score_bounds(codec_.decode(key), mover);
    if constexpr (requires(State state) { Bounds(ruleset_.score_bounds(state)); })
      return ruleset_.score_bounds(codec_.decode(key));
    return std::nullopt;
  }

  std::optional<std::int64_t> promise(Key key, Player mover) override {
    if constexpr (requires(State state) { std::int64_t{ruleset_.promise(state, mover)}; })
      return ruleset_.promise(codec_.decode(key), mover);
    if constexpr (requires(State state) { std::int64_t{ruleset_.promise(state)}; })
      return ruleset_.promise(codec_.decode(key));
    return std::nullopt;
  }

  [[nodiscard]] const KernelHint* kernel_hint() const override {
    if constexpr (std::derived_from<Ruleset, KernelHint>) return &ruleset_;
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> strategy_names() const override {
    if constexpr (has_strategies) return ruleset_.strategy_names();
    return {};
  }

  std::size_t choose(std::string_view strategy, const Decision& decision, Budget& /*budget*/) override {
    if constexpr (has_strategies) {
      std::vector<State> options;
      options.reserve(decision.targets.size());
      for (const Key target : decision.targets) options.push_back(codec_.decode(target));
      return ruleset_.choose(strategy, codec_.decode(decision.from), options);
    }
    return 0;
  }

 protected:
  [[nodiscard]] const Ruleset& ruleset() const { return ruleset_; }

 private:
  struct PartSink {
    Adapter* rules;
    Parts* parts;

    /// `negated`: the part is the negative of `part`, that is, Left and Right swap roles.
    void operator()(const State& part, bool negated = false) const {
      parts->add(rules->codec_.encode(part), negated);
    }
  };

  static constexpr bool has_strategies = requires(const Ruleset& rules) { rules.strategy_names(); };
  static constexpr bool names_sides = requires(const Ruleset& rules, State state) {
    Ruleset::side_names;
    rules.side_to_move(state);
  };
  static constexpr bool symmetric = requires(const Ruleset& rules, State state) { rules.canonical(state); };
  static constexpr bool splits =
      requires(const Ruleset& rules, State state, PartSink part) { rules.split(state, part); };
  static constexpr bool partizan = requires(const Ruleset& rules, State state, Moves<State> move) {
    rules.moves(state, Player::left, move);
  };

  static Traits complete(const Ruleset& ruleset, Traits traits) {
    if constexpr (requires { ruleset.features(); }) traits.features = ruleset.features();
    if constexpr (requires { ruleset.strategic_features(); }) traits.declare(ruleset.strategic_features());
    if constexpr (requires { ruleset.letters(); }) traits.letters = ruleset.letters();
    traits.features.partizan = partizan;
    traits.features_certain = true;
    traits.splits = splits;
    if constexpr (requires { Ruleset::splits_exactly; })
      traits.splits_exactly = splits && Ruleset::splits_exactly;
    if constexpr (requires { Ruleset::always_misere; }) traits.misere = Ruleset::always_misere;
    if constexpr (requires { Ruleset::lays_pieces; }) traits.lays_pieces = Ruleset::lays_pieces;
    traits.symmetric = symmetric;
    traits.concurrent = std::same_as<State, Packed> && !partizan;
    return traits;
  }

  void generate(Key key, Player player, Turn& turn) override {
    Moves<State> move(turn, codec_);
    if constexpr (partizan) {
      ruleset_.moves(codec_.decode(key), player, move);
    } else {
      ruleset_.moves(codec_.decode(key), move);
    }
  }

  [[nodiscard]] static Fields flattened(const State& state) {
    Fields numbers;
    flatten(state, numbers);
    return numbers;
  }

  [[nodiscard]] State parse_plainly(std::string_view text) const {
    if constexpr (std::same_as<State, std::string>) {
      return State(text);
    } else {
      const Fields fields = parse_fields(text);
      std::span<const std::int64_t> unread = fields;
      State state{};
      Fields reread;
      if (unflatten(unread, state)) flatten(state, reread);
      if (fields != reread || (fields.empty() && !Resizable<State>)) {
        throw InputError("'" + std::string(text) + "' is not a position of " + name());
      }
      return state;
    }
  }

  Ruleset ruleset_;
  Codec<State> codec_;
  Fields spare_;
};

}  // namespace grundy::detail
