#include "solve/loopy_grundy.hpp"

#include <algorithm>
#include <numeric>

#include "solve/mex.hpp"

namespace grundy {

std::string GrundyValue::text() const {
  if (finite) return std::to_string(*finite);
  std::string list;
  for (const std::uint64_t exit : exits) list.append(list.empty() ? "{" : ",").append(std::to_string(exit));
  return list.empty() ? "inf" : "inf" + list + "}";
}

Outcome GrundyValue::outcome() const {
  if (finite) return *finite == 0 ? Outcome::previous : Outcome::next;
  return !exits.empty() && exits.front() == 0 ? Outcome::next : Outcome::draw;
}

GrundyValue operator+(const GrundyValue& a, const GrundyValue& b) {
  if (a.finite && b.finite) return {.finite = *a.finite ^ *b.finite};
  if (!a.finite && !b.finite) return {};
  GrundyValue sum = a.finite ? b : a;
  for (std::uint64_t& exit : sum.exits) exit ^= a.finite.value_or(0) ^ b.finite.value_or(0);
  std::ranges::sort(sum.exits);
  return sum;
}

namespace detail {

/// Values one region. Stage v gives the value v to each open node that has no option of value v, and
/// whose open or infinite options all have one. Open nodes left without such an option are infinite.
class LoopyGrundy::Stages {
 public:
  Stages(const Region& region, const Buffer<std::uint32_t>& settled)
      : graph_(region.graph()),
        region_(region),
        settled_(settled),
        values_(region.size(), unknown),
        waiting_(region.size()),
        answers_(region.size()),
        parents_(region.size(), [&](const auto& add) {
          for (Node place = 0; place < region.size(); ++place) {
            for (const Node target : options(place)) {
              if (region.contains(target)) add(region.place(target), place);
            }
          }
        }) {}

  [[nodiscard]] std::vector<std::uint32_t> run() {
    value_acyclic_part();
    std::vector<Node> undecided(region_.size());
    std::iota(undecided.begin(), undecided.end(), 0);
    for (std::uint32_t stage = 0;; ++stage) {
      std::erase_if(undecided, [&](Node place) { return values_[place] < infinite; });
      if (std::ranges::none_of(undecided, [&](Node place) { return values_[place] == unknown; }))
        return values_;
      run_stage(stage, undecided);
    }
  }

 private:
  [[nodiscard]] std::span<const Node> options(Node place) const { return graph_.targets(region_[place]); }
  [[nodiscard]] std::uint32_t value_of(Node node) const {
    return region_.contains(node) ? values_[region_.place(node)] : settled_[node];
  }
  [[nodiscard]] bool has_option(Node node, std::uint32_t value) const {
    graph_.budget().tick(graph_.targets(node).size());
    return std::ranges::any_of(graph_.targets(node), [&](Node target) { return value_of(target) == value; });
  }

  /// The plain mex rule, as far as it reaches; it takes one pass however large the values are.
  void value_acyclic_part() {
    std::vector<Node> ready;
    for (Node place = 0; place < region_.size(); ++place) {
      for (const Node target : options(place)) waiting_[place] += value_of(target) >= infinite ? 1 : 0;
      if (waiting_[place] == 0) ready.push_back(place);
    }
    Mex mex;
    for (std::size_t next = 0; next < ready.size(); ++next) {
      const Node place = ready[next];
      graph_.budget().tick(options(place).size());
      mex.begin(options(place).size());
      for (const Node target : options(place)) mex.add(value_of(target));
      values_[place] = mex.result();
      for (const Node parent : parents_[place]) {
        if (--waiting_[parent] == 0) ready.push_back(parent);
      }
    }
  }

  void run_stage(std::uint32_t stage, const std::vector<Node>& undecided) {
    for (const Node place : undecided) answers_[place] = has_option(region_[place], stage);
    std::vector<Node> ready;
    for (const Node place : undecided) {
      waiting_[place] = 0;
      for (const Node target : options(place)) {
        if (value_of(target) < infinite) continue;
        const bool answers =
            region_.contains(target) ? answers_[region_.place(target)] : has_option(target, stage);
        waiting_[place] += answers ? 0 : 1;
      }
      if (waiting_[place] == 0) ready.push_back(place);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
      const Node place = ready[next];
      if (values_[place] != unknown || answers_[place]) continue;
      values_[place] = stage;
      for (const Node parent : parents_[place]) {
        if (values_[parent] < infinite || answers_[parent]) continue;
        answers_[parent] = true;
        for (const Node grandparent : parents_[parent]) {
          if (--waiting_[grandparent] == 0) ready.push_back(grandparent);
        }
      }
    }
    for (const Node place : undecided) {
      if (values_[place] == unknown && !answers_[place]) values_[place] = infinite;
    }
  }

  const Graph& graph_;
  const Region& region_;
  const Buffer<std::uint32_t>& settled_;
  std::vector<std::uint32_t> values_;
  std::vector<std::uint32_t> waiting_;
  std::vector<bool> answers_;  // has an option whose value is the stage's
  Lists parents_;
};

GrundyValue LoopyGrundy::value(Key key) {
  const auto settled = [this](Node node) { return node < values_.size() && values_[node] != unknown; };
  const Node root = graph_->add(key);
  if (!settled(root)) {
    const Region region(*graph_, root, settled);
    values_.resize(graph_->size(), unknown);
    const std::vector<std::uint32_t> found = Stages(region, values_).run();
    for (Node place = 0; place < region.size(); ++place) values_[region[place]] = found[place];
  }
  if (values_[root] != infinite) return {.finite = values_[root]};
  GrundyValue value;
  for (const Node target : graph_->targets(root)) {
    if (values_[target] != infinite) value.exits.push_back(values_[target]);
  }
  std::ranges::sort(value.exits);
  value.exits.erase(std::ranges::unique(value.exits).begin(), value.exits.end());
  return value;
}

}  // namespace detail
}  // namespace grundy
