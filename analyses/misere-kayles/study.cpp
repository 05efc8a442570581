#include "study.hpp"

#include <algorithm>
#include <functional>
#include <initializer_list>

namespace {

using namespace grundy;

using Heaps = std::vector<std::uint64_t>;

/// An even or an odd number of heaps, each of one of these sizes.
struct Group {
  bool is_odd;
  Heaps sizes;
};

Group even(Heaps sizes) { return {false, std::move(sizes)}; }
Group odd(Heaps sizes) { return {true, std::move(sizes)}; }

/// Whether the heaps are one of size `single`, unless that is 0, and the groups.
bool consists_of(Heaps heaps, std::uint64_t single, std::initializer_list<Group> groups) {
  if (single != 0 && std::erase(heaps, single) != 1) return false;
  for (const Group& group : groups) {
    const auto is_in_group = [&](std::uint64_t heap) { return std::ranges::count(group.sizes, heap) > 0; };
    if ((std::erase_if(heaps, is_in_group) % 2 == 1) != group.is_odd) return false;
  }
  return heaps.empty();
}

/// The positions whose winner changes with the convention, according to Sibert and Conway (1992).
bool is_sibert_exception(const Heaps& heaps) {
  return consists_of(heaps, 0, {even({5}), even({4, 1})}) ||
         consists_of(heaps, 0, {even({17, 12, 9}), even({20, 4, 1})}) ||
         consists_of(heaps, 25, {even({17, 12, 9}), odd({20, 4, 1})}) ||
         consists_of(heaps, 0, {odd({5}), odd({4, 1})}) || consists_of(heaps, 0, {even({5}), odd({4, 1})}) ||
         consists_of(heaps, 0, {odd({9}), even({4, 1})}) || consists_of(heaps, 12, {even({4, 1})}) ||
         consists_of(heaps, 0, {even({17, 12, 9}), odd({20, 4, 1})}) ||
         consists_of(heaps, 25, {odd({9}), odd({4, 1})});
}

/// Visits every list of `count` heaps up to `largest`, in falling order.
// NOLINTNEXTLINE(misc-no-recursion)
void each_sum(Heaps& heaps, std::size_t count, std::uint64_t largest, const std::function<void()>& visit) {
  if (heaps.size() == count) return visit();
  for (std::uint64_t heap = 1; heap <= largest; ++heap) {
    heaps.push_back(heap);
    each_sum(heaps, count, heap, visit);
    heaps.pop_back();
  }
}

void plot_growth(const Study& study, const QuotientReport& quotient, std::uint64_t last_heap) {
  Chart chart{.title = "Misère Kayles",
              .x_label = "largest heap",
              .y_label = "elements of the quotient",
              .series = {{}}};
  chart.style = Chart::Style::bars;
  std::size_t order = 1;
  for (std::uint64_t heap = 1; heap <= last_heap; ++heap) {
    for (const auto& [from, size] : quotient.growth) order = from == heap ? size : order;
    chart.series.front().points.emplace_back(heap, order);
  }
  study.save(chart);
}

void study(Study& study) {
  constexpr std::uint64_t largest = 32;
  const Game kayles("kayles");
  const QuotientReport quotient = find_quotient(kayles);
  fmt::print("{}\n", quotient.text());
  study.claim(quotient.proved() && quotient.order() == 40, "the quotient of all heaps has 40 elements");

  Analysis normal;
  Heaps values;
  for (std::uint64_t heap = 0; heap <= largest; ++heap)
    values.push_back(normal.grundy(kayles.position(std::to_string(heap))).finite.value());
  bool all_match = true;
  fmt::print("\n{:>5} {:>10} {:>15}\n", "heaps", "positions", "winner changes");
  for (std::size_t count = 1; count <= study.size<std::size_t>(3, 6); ++count) {
    std::uint64_t positions = 0;
    std::uint64_t changes = 0;
    Heaps heaps;
    each_sum(heaps, count, largest, [&] {
      std::uint64_t nim_sum = 0;
      QuotientReport::Element product = 0;
      for (const std::uint64_t heap : heaps) {
        nim_sum ^= values[heap];
        product = quotient.times(product, quotient.element_of_heap(heap).value());
      }
      const bool differs = (nim_sum == 0) != std::ranges::binary_search(quotient.p_elements, product);
      all_match &= differs == is_sibert_exception(heaps);
      ++positions;
      changes += differs ? 1 : 0;
    });
    fmt::print("{:>5} {:>10} {:>15}\n", count, positions, changes);
  }
  study.claim(all_match,
              fmt::format("with heaps up to {}, those are just the positions on Sibert's list", largest));
  plot_growth(study, quotient, largest);
}

}  // namespace

int main(int count, char** words) { return Study::run(count, words, study); }
