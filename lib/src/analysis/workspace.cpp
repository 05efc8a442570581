#include "analysis/workspace.hpp"

namespace grundy::detail {

Workspace::Workspace(const std::shared_ptr<Rules>& rules, Budget& budget, const Settings& settings)
    : lifetime_(rules),
      rules_(*rules),
      budget_(budget),
      merges_(!settings.plain && rules_.traits().symmetric),
      kernel_(!settings.database.empty() ? make_database_kernel(rules_, settings.database, budget)
              : !settings.plain          ? make_kernel(rules_, budget)
                                         : std::make_unique<Kernel>()) {}

Graph& Workspace::exact_graph() {
  if (!exact_) exact_ = std::make_unique<Graph>(rules_, budget_, false);
  return *exact_;
}

Graph& Workspace::graph() {
  if (!merges_) return exact_graph();
  if (!merged_) merged_ = std::make_unique<Graph>(rules_, budget_, true);
  return *merged_;
}

}  // namespace grundy::detail
