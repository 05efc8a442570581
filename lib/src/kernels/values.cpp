// Games whose Conway values need no search.
#include <map>

#include <grundy/detail/codec.hpp>

#include "kernels/kernel.hpp"
#include "rules/hackenbush_rule.hpp"
#include "rules/value_rule.hpp"

namespace grundy::detail {
namespace {

class ValueKernel final : public Kernel {
 public:
  explicit ValueKernel(const ValueRule& rule) : rule_(rule) {}
  std::optional<ValueId> value(Key key, Theory& theory) override {
    return theory.store.import(rule_.values->theory.store,
                               rule_.values->forms.value_of(static_cast<FormId>(key)));
  }

 private:
  const ValueRule& rule_;
};

/// Trees, by the colon principle: an edge with a branch on top is their ordinal sum.
class HackenbushKernel final : public Kernel {
 public:
  explicit HackenbushKernel(Rules& rules) : codec_(rules.packer()) {}

  std::optional<ValueId> value(Key key, Theory& theory) override {
    const HackenbushRule::State edges = codec_.decode(key);
    std::map<std::int64_t, std::vector<std::pair<std::int64_t, std::int64_t>>> adjacent{{0, {}}};
    for (const auto& [from, to, colour] : edges) {
      adjacent[from].emplace_back(to, colour);
      adjacent[to].emplace_back(from, colour);
    }
    if (adjacent.size() != edges.size() + 1) return std::nullopt;

    struct Joint {
      std::int64_t vertex;
      std::size_t parent;
      std::int64_t colour;  // of the edge below it
      ValueId above = Store::zero;
    };
    std::vector<Joint> joints{{0, 0, 0}};
    for (std::size_t next = 0; next < joints.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      for (const auto& [vertex, colour] : adjacent[joints[next].vertex]) {
        if (vertex != joints[joints[next].parent].vertex) joints.push_back({vertex, next, colour});
      }
    }
    Store& store = theory.store;
    const std::array single_edges{store.number(1), store.number(-1), store.nimber(1)};
    for (; joints.size() > 1; joints.pop_back()) {
      const Joint& top = joints.back();
      ValueId& below = joints[top.parent].above;
      below =
          store.add(below, theory.ordinal_sum(single_edges[static_cast<std::size_t>(top.colour)], top.above));
      store.budget().tick(16);
    }
    return joints.front().above;
  }

 private:
  Codec<HackenbushRule::State> codec_;
};

}  // namespace

std::unique_ptr<Kernel> make_value_kernel(const ValueRule& rule) {
  return std::make_unique<ValueKernel>(rule);
}

std::unique_ptr<Kernel> make_hackenbush_kernel(Rules& rules) {
  return std::make_unique<HackenbushKernel>(rules);
}

}  // namespace grundy::detail
