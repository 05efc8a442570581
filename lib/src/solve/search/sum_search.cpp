// Who wins a sum of partizan games. Small parts give way to their canonical forms, and in all-small games
// the atomic weights of the parts settle most sums.
#include "solve/search/engine.hpp"
#include "solve/search/move_counts.hpp"
#include "solve/search/searches.hpp"
#include "solve/search/terms.hpp"

// NOLINTBEGIN(misc-no-recursion): `deepest_study` and the walker bound the depth.
namespace grundy::detail::search {
namespace {

/// Writes a sorted sum as its gaps, seven bits to a byte. One that is too long for a key is stored once.
class SumCodec {
 public:
  [[nodiscard]] TableKey encode(const Sum& sum) {
    Uint128 bytes = 0;
    unsigned length = 0;
    for (Term before = 0; const Term term : sum) {
      for (Term gap = term - std::exchange(before, term) + 1; gap != 0; gap >>= 7U) {
        if (length == most_bytes) return {long_sums_.pack(Fields(sum.begin(), sum.end())), stored};
        bytes |= Uint128{(gap & 0x7FU) | (gap > 0x7FU ? 0x80U : 0U)} << (8 * length++);
      }
    }
    return {static_cast<std::uint64_t>(bytes), static_cast<std::uint64_t>(bytes >> 64U)};
  }

  void decode(const TableKey& key, Sum& sum) const {
    sum.clear();
    if (key.high == stored) {
      Fields terms;
      long_sums_.unpack(key.low, terms);
      for (const std::int64_t term : terms) sum.push_back(static_cast<Term>(term));
      return;
    }
    Term term = 0;
    unsigned shift = 0;
    for (Uint128 bytes = Uint128{key.high} << 64U | key.low; bytes != 0; bytes >>= 8U) {
      term += static_cast<Term>(bytes & 0x7FU) << shift;
      shift = (bytes & 0x80U) != 0 ? shift + 7 : 0;
      if (shift == 0) sum.push_back(--term);
    }
  }

 private:
  static constexpr unsigned most_bytes = 15;
  static constexpr std::uint64_t stored = std::uint64_t{0x80} << 48U;  // No sum ends in the middle of a gap.
  Packer long_sums_;
};

/// Left is always to move: after each move the sum is negated.
class SumModel : public WonOrLost {
 public:
  using Node = TableKey;

  SumModel(Theory& theory, Terms& terms, SumCodec& codec, Tuning tuning)
      : store_(theory.store), terms_(terms), codec_(codec), tuning_(tuning) {}

  [[nodiscard]] static TableKey key(const Node& node) { return node; }
  [[nodiscard]] Node node_of(Sum sum, Player mover) {
    if (mover == Player::right) negate(sum);
    terms_.simplify(sum);
    return codec_.encode(sum);
  }

  void prepare(Node& node, auto& walker) {
    if (!tuning_.values) return;
    Sum sum;
    codec_.decode(node, sum);
    credit_ += credit_per_visit;
    for (const Term term : sum) {
      if (!terms_[term].is_studied &&
          (credit_ > ample_credit || terms_.moves(term) + terms_.moves(term ^ 1U) <= few_moves))
        study(term & ~1U, 0, walker);
    }
    node = node_of(std::move(sum), Player::left);
  }

  bool expand(const Node& node, auto& walker) {
    codec_.decode(node, sum_);
    if (const std::optional<bool> plain = verdict_on(sum_)) return *plain;
    for (std::size_t moved = 0; moved < sum_.size(); ++moved) {
      if (moved > 0 && sum_[moved] == sum_[moved - 1]) continue;
      const bool wins = terms_.any_option(sum_[moved], [&](const Sum& parts) {
        next_ = sum_;
        next_.erase(next_.begin() + static_cast<std::ptrdiff_t>(moved));
        next_.insert(next_.end(), parts.begin(), parts.end());
        negate(next_);
        terms_.simplify(next_);
        walker.charge(next_.size());
        const std::optional<bool> reply_wins = verdict_on(next_);
        if (!reply_wins) walker.offer(codec_.encode(next_));
        return reply_wins == false;
      });
      if (wins) return true;
    }
    return false;
  }

  /// First the moves that leave the opponent few moves and the mover many, and then those that leave small
  /// parts.
  std::optional<bool> rate(auto& option, auto& /*walker*/) {
    codec_.decode(option.node, next_);
    if (tuning_.bounds && next_.size() == 1) {
      if (const std::optional<bool> plain = verdict_of_rules(next_.front())) return plain;
    }
    if (!tuning_.ordering) return std::nullopt;
    std::int64_t lead = 0;
    std::int64_t effort = 0;
    for (const Term term : next_) {
      const Terms::Facts& facts = terms_[term];
      const std::int64_t own = terms_.moves(term);
      const std::int64_t other = terms_.moves(terms_.negative(term));
      const std::optional<std::int64_t> hint =
          facts.rules == nullptr ? std::nullopt : facts.rules->promise(facts.key, mover_in(term));
      lead += capped(hint.value_or(own - other));
      effort += facts.rules == nullptr ? 16 * std::int64_t{std::bit_width(facts.size)}
                                       : capped((own + other) * (own + other));
    }
    option.promise = -capped(256 * lead + effort);
    return std::nullopt;
  }

 private:
  static constexpr std::int64_t credit_per_visit = 1;
  static constexpr std::int64_t credit_per_part = 2;
  static constexpr std::int64_t ample_credit = 64 * credit_per_part;
  static constexpr std::int32_t few_moves = 24;  // With less credit, only such parts are studied.
  static constexpr unsigned deepest_study = 300;

  [[nodiscard]] static Player mover_in(Term term) { return (term & 1U) == 0 ? Player::left : Player::right; }
  void negate(Sum& sum) {
    for (Term& term : sum) term = terms_.negative(term);
  }

  [[nodiscard]] std::optional<bool> verdict_of_rules(Term term) {
    const Terms::Facts& facts = terms_[term];
    const auto bounds =
        facts.rules == nullptr ? std::nullopt : facts.rules->bounds(facts.key, mover_in(term));
    return bounds && (bounds->first > 0 || bounds->second <= 0) ? std::optional(bounds->first > 0)
                                                                : std::nullopt;
  }

  /// Whether Left wins, if the values or the weights tell.
  [[nodiscard]] std::optional<bool> verdict_on(const Sum& sum) {
    const auto is_form = [&](Term term) { return terms_[term].rules == nullptr; };
    if (sum.empty()) return false;
    if (sum.size() <= 2 && std::ranges::all_of(sum, is_form))
      return !store_.at_most(terms_.value(sum[0]), sum.size() == 1 ? Store::zero : terms_.value(sum[1] ^ 1U));
    const std::optional<ValueId> weight = tuning_.bounds ? total(sum, &Terms::weight) : std::nullopt;
    // The two-ahead rule.
    if (weight && !store_.at_most(*weight, Store::zero)) return true;
    if (weight && store_.at_most(*weight, minus_two_)) return false;
    return std::nullopt;
  }

  /// The sum of the values or the weights, unless one is missing or the addition would be long.
  [[nodiscard]] std::optional<ValueId> total(const Sum& sum, ValueId (Terms::*of)(Term)) {
    constexpr std::uint64_t costliest_addition = 20'000;
    if (std::ranges::any_of(sum, [&](Term term) { return (terms_.*of)(term) == Terms::none; }))
      return std::nullopt;
    ValueId so_far = Store::zero;
    for (const Term term : sum) {
      const ValueId next = (terms_.*of)(term);
      if (std::uint64_t{terms_.size_of(so_far)} * terms_.size_of(next) > costliest_addition)
        return std::nullopt;
      so_far = store_.add(so_far, next);
    }
    return so_far;
  }

  /// Works out the value and the weight of a part from those of its options, as far as they are simple. Each
  /// part that is new costs credit, which the search earns; false if that runs out.
  bool study(Term part, unsigned depth, auto& walker) {
    Terms::Facts& facts = terms_[part];
    if (facts.is_studied) return true;
    // This also ends the study of a cycle.
    facts.is_studied = depth > deepest_study;
    if (facts.is_studied) return true;
    if (facts.blocker != Terms::none && !study(facts.blocker, depth + 1, walker)) return false;
    if (!terms_.has_listed_options(part)) {
      if (credit_ < credit_per_part) return false;
      credit_ -= credit_per_part;
    }
    facts.blocker = Terms::none;
    bool is_barren = false;
    const auto stops_at = [&](Term term) {
      if (!study(term & ~1U, depth + 1, walker)) facts.blocker = term & ~1U;
      is_barren =
          terms_[term].is_studied && terms_[term].value == Terms::none && terms_[term].weight == Terms::none;
      return is_barren || facts.blocker != Terms::none;
    };
    const auto stops_in = [&](const Sum& option) { return std::ranges::any_of(option, stops_at); };
    if (terms_.any_option(part, stops_in) || terms_.any_option(part ^ 1U, stops_in)) {
      facts.is_studied |= is_barren;
      return facts.is_studied;
    }
    evaluate(part);
    facts.is_studied = true;
    if (facts.value == Terms::none && tuning_.bounds) weigh(part, walker);
    return true;
  }

  /// The values or the weights of both players' options.
  [[nodiscard]] std::optional<OptionLists> totals_of_options(Term part, ValueId (Terms::*of)(Term)) {
    OptionLists lists;
    for (const unsigned side : {0U, 1U}) {
      const bool lacks_one = terms_.any_option(part ^ side, [&](const Sum& option) {
        const std::optional<ValueId> sum = total(option, of);
        if (sum) lists[side].push_back(side == 0 ? *sum : store_.negate(*sum));
        return !sum;
      });
      if (lacks_one) return std::nullopt;
    }
    return lists;
  }

  void evaluate(Term part) {
    constexpr std::uint32_t largest_form = 1000;
    std::optional<OptionLists> options = totals_of_options(part, &Terms::value);
    if (!options) return;
    const ValueId value = store_.make(*options);
    if (terms_.size_of(value) > largest_form) return;
    const Term form = terms_.of_value(value);
    terms_[part].value = value;
    terms_[part].weight = terms_.weight(form);
    terms_[part].height = terms_[form].height;
  }

  /// The atomic weight calculus, which needs no canonical form: the weights of the options, and who wins
  /// beside a remote star.
  void weigh(Term part, auto& walker) {
    const std::optional<OptionLists> weights = totals_of_options(part, &Terms::weight);
    if (!weights || (*weights)[0].empty() || (*weights)[1].empty()) return;
    std::uint32_t height = 0;
    for (const Term side : {part, part ^ 1U}) {
      terms_.any_option(side, [&](const Sum& option) {
        std::uint32_t sum = 1;
        for (const Term term : option) sum += terms_[term].height;
        height = std::max(height, sum);
        return false;
      });
    }
    if (height > deepest_study) return;
    OptionLists cooled;
    for (const ValueId weight : (*weights)[0]) cooled[0].push_back(store_.add(weight, minus_two_));
    for (const ValueId weight : (*weights)[1]) cooled[1].push_back(store_.subtract(weight, minus_two_));
    ValueId weight = store_.make(OptionLists(cooled));
    if (store_.is_number(weight) && store_.stop(weight, Player::left).is_integer()) {
      const bool left_wins = wins_beside_remote_star(part, Player::left, (*weights)[0], height, walker);
      const bool right_wins = wins_beside_remote_star(part, Player::right, (*weights)[1], height, walker);
      const Player winner = left_wins ? Player::left : Player::right;
      weight = left_wins == right_wins ? Store::zero
                                       : furthest_integer(weight, winner, cooled[side_of(opponent(winner))]);
    }
    terms_[part].height = height;
    terms_[part].weight = weight;
  }

  /// An option beats a remote star if it weighs at least 1. The other moves are those in the star.
  bool wins_beside_remote_star(Term part, Player mover, const ValueList& weights, std::uint32_t height,
                               auto& walker) {
    const ValueId one = store_.number(mover == Player::left ? 1 : -1);
    if (std::ranges::any_of(weights, [&](ValueId weight) { return store_.no_better(mover, one, weight); }))
      return true;
    for (std::uint32_t heap = 0; heap <= height; ++heap) {
      if (!walker.wins(node_of({part, terms_.of_value(store_.nimber(heap))}, opponent(mover)))) return true;
    }
    return false;
  }

  /// The integer, from `start` on, that is best for `player` while no reply is as good for the opponent.
  [[nodiscard]] ValueId furthest_integer(ValueId start, Player player, const ValueList& replies) {
    const ValueId step = store_.number(player == Player::left ? 1 : -1);
    for (ValueId integer = start;;) {
      const ValueId next = store_.add(integer, step);
      if (std::ranges::any_of(replies, [&](ValueId reply) { return store_.no_better(player, reply, next); }))
        return integer;
      integer = next;
    }
  }

  Store& store_;
  Terms& terms_;
  SumCodec& codec_;
  Tuning tuning_;
  ValueId minus_two_ = store_.number(-2);
  std::int64_t credit_ = 2000 * credit_per_part;
  Sum sum_;
  Sum next_;
};

class SumEngine final : public SumSearch {
 public:
  SumEngine(Theory& theory, bool is_short, Tuning tuning)
      : terms_(theory), engine_({theory, terms_, codec_, tuning}, theory.store.budget(), is_short) {}

  bool mover_wins(std::span<const Summand> summands, ValueId rest, Player mover) override {
    Sum sum{terms_.of_value(rest)};
    for (const auto& [rules, key] : summands) terms_.add_parts(*rules, key, sum);
    return engine_.wins(engine_.model().node_of(std::move(sum), mover), 1);
  }
  [[nodiscard]] std::uint64_t visits() const override { return engine_.visits(); }

 private:
  Terms terms_;
  SumCodec codec_;
  Engine<SumModel> engine_;
};

}  // namespace

std::unique_ptr<SumSearch> make_sum_search(Theory& theory, bool is_short, Tuning tuning) {
  return std::make_unique<SumEngine>(theory, is_short, tuning);
}

}  // namespace grundy::detail::search
// NOLINTEND(misc-no-recursion)
