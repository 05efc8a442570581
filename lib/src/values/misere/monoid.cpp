#include "values/misere/monoid.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::detail::misere {
namespace {

/// The product of a monoid and some counters, as far as sums of parts reach it.
class Expansion {
 public:
  Expansion(const Monoid& monoid, std::span<const Counter> counters, std::uint32_t states, Budget& budget)
      : monoid_(monoid), budget_(budget), states_(states), numbers_(monoid.order() * states, absent) {
    images_.reserve(monoid.images.size());
    for (const Element image : monoid.images) images_.push_back({image, 0});
    state_sums_.resize(std::size_t{states} * states);
    budget.tick(state_sums_.size() * counters.size() / 4);
    for (std::uint32_t place = 1; const Counter& counter : counters) {
      images_[counter.part].state = place;
      add_counter(place, counter.threshold);
      place *= counter.threshold + 2;
    }
    enumerate();
  }

  /// Gives each member the outcome of its least sum, whose options all belong to earlier members.
  void label(PartSource& source) {
    std::vector<std::vector<Pair>> options(images_.size());
    for (const Part part : generators_) options[part] = option_images(source.options(part));
    is_p_.assign(members_.size(), false);
    for (std::uint32_t member = 1; member < members_.size(); ++member) {
      bool has_win = false;
      Pair later;
      for (std::uint32_t at = member; at != 0 && !has_win; at = origins_[at].rest) {
        const auto [rest, part] = origins_[at];
        const Pair others = times(later, members_[rest]);
        has_win = std::ranges::any_of(options[part],
                                      [&](Pair option) { return is_p_[number_of(times(others, option))]; });
        later = times(later, images_[part]);
      }
      is_p_[member] = !has_win;
      budget_.tick(2);
    }
  }

  /// Moore's minimisation of an automaton, whose letters are the generators.
  [[nodiscard]] std::optional<Monoid> reduced(std::size_t most) {
    std::vector<std::vector<std::uint32_t>> actions;
    for (const Part part : generators_) {
      std::vector<std::uint32_t>& action = actions.emplace_back();
      action.reserve(members_.size());
      for (const Pair member : members_) action.push_back(number_of(times(member, images_[part])));
    }
    classes_.assign(is_p_.begin(), is_p_.end());
    std::size_t count = 2;
    for (std::size_t turn = 0, idle = 0; idle < actions.size(); ++turn) {
      const std::size_t before = std::exchange(count, split_classes(count, actions[turn % actions.size()]));
      if (count > most) return std::nullopt;
      idle = count == before ? idle + 1 : 0;
    }
    return monoid_of_classes(count);
  }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;

  struct Pair {
    Element element = 0;
    std::uint32_t state = 0;  // of all counters, in mixed radix
    friend auto operator<=>(const Pair&, const Pair&) = default;
  };

  [[nodiscard]] Pair times(Pair x, Pair y) const {
    return {monoid_.times(x.element, y.element), state_sums_[x.state * states_ + y.state]};
  }
  [[nodiscard]] std::uint32_t& number_of(Pair x) { return numbers_[x.element * states_ + x.state]; }

  void add_counter(std::uint32_t place, std::uint32_t threshold) {
    for (std::uint32_t a = 0; a < states_; ++a) {
      for (std::uint32_t b = 0; b < states_; ++b) {
        const std::uint32_t count = a / place % (threshold + 2) + b / place % (threshold + 2);
        state_sums_[a * states_ + b] +=
            place * (count < threshold ? count : threshold + (count - threshold) % 2);
      }
    }
  }

  /// Finds the members in the order of their least sums.
  void enumerate() {
    number_of({}) = 0;
    for (Part part = 0; part < images_.size(); ++part) {
      if (number_of(images_[part]) != absent) continue;
      generators_.push_back(part);
      for (std::uint32_t rest = 0; rest < members_.size(); ++rest) {
        const Pair product = times(members_[rest], images_[part]);
        if (number_of(product) != absent) continue;
        number_of(product) = static_cast<std::uint32_t>(members_.size());
        members_.push_back(product);
        origins_.push_back({rest, part});
      }
    }
  }

  [[nodiscard]] std::vector<Pair> option_images(const PartOptions& options) const {
    std::vector<Pair> images(options.ends.size());
    for (std::size_t option = 0; option < images.size(); ++option) {
      for (const Part part : options[option]) images[option] = times(images[option], images_[part]);
    }
    std::ranges::sort(images);
    images.erase(std::ranges::unique(images).begin(), images.end());
    return images;
  }

  /// Separates members that `action` takes to different classes. Classes are numbered by their first members.
  std::size_t split_classes(std::size_t count, const std::vector<std::uint32_t>& action) {
    struct Piece {
      std::uint32_t target;
      std::uint32_t next;  // of the same old class
    };
    std::vector<std::uint32_t> first_piece(count, absent);
    std::vector<Piece> pieces;
    std::vector<std::uint32_t> after(classes_.size());
    for (std::size_t member = 0; member < classes_.size(); ++member) {
      const std::uint32_t target = classes_[action[member]];
      std::uint32_t& first = first_piece[classes_[member]];
      std::uint32_t piece = first;
      while (piece != absent && pieces[piece].target != target) piece = pieces[piece].next;
      if (piece == absent) {
        pieces.push_back({target, first});
        piece = first = static_cast<std::uint32_t>(pieces.size() - 1);
      }
      after[member] = piece;
    }
    classes_ = std::move(after);
    budget_.tick(classes_.size() / 8);
    return pieces.size();
  }

  [[nodiscard]] Monoid monoid_of_classes(std::size_t count) {
    const auto class_of = [&](Pair x) { return static_cast<Element>(classes_[number_of(x)]); };
    Monoid result;
    std::vector<Pair> firsts{{}};
    for (std::size_t member = 1; member < members_.size(); ++member) {
      if (classes_[member] < firsts.size()) continue;
      firsts.push_back(members_[member]);
      result.origins.push_back({classes_[origins_[member].rest], origins_[member].part});
      result.is_p.push_back(is_p_[member]);
    }
    for (const Pair image : images_) result.images.push_back(class_of(image));
    result.products.resize(count * count);
    std::iota(result.products.data(), result.products.data() + count, Element{0});
    for (std::size_t x = 1; x < count; ++x) {
      Element* row = &result.products[x * count];
      const auto [rest, part] = result.origins[x];
      const Element* rest_row = &result.products[rest * count];
      const Element* part_row = &result.products[result.images[part] * count];
      for (std::size_t y = 0; y < count; ++y)
        row[y] = rest == 0 ? class_of(times(firsts[x], firsts[y])) : part_row[rest_row[y]];
    }
    budget_.tick(count * count / 64);
    return result;
  }

  const Monoid& monoid_;
  Budget& budget_;
  std::uint32_t states_;
  std::vector<std::uint32_t> state_sums_;
  std::vector<std::uint32_t> numbers_;
  std::vector<Pair> images_;
  std::vector<Part> generators_;
  std::vector<Pair> members_{{}};
  std::vector<Monoid::Origin> origins_{{}};
  std::vector<bool> is_p_;
  std::vector<std::uint32_t> classes_;
};

}  // namespace

Element Monoid::image_of(std::span<const Part> sum) const {
  Element product = 0;
  for (const Part part : sum) product = times(product, images[part]);
  return product;
}

Sum Monoid::least_sum(Element element) const {
  Sum sum;
  for (std::uint32_t at = element; at != 0; at = origins[at].rest) sum.push_back(origins[at].part);
  return sum;
}

std::optional<Monoid> refined(const Monoid& monoid, std::span<const Counter> counters, PartSource& source,
                              std::size_t most, Budget& budget) {
  constexpr std::uint32_t most_states = 2048;
  std::uint32_t states = 1;
  for (const Counter& counter : counters) {
    states *= counter.threshold + 2;
    if (states > most_states) return std::nullopt;
  }
  Expansion expansion(monoid, counters, states, budget);
  expansion.label(source);
  return expansion.reduced(most);
}

}  // namespace grundy::detail::misere
