#pragma once

#include <memory>
#include <vector>

#include <grundy/analysis.hpp>

#include "graph/graph.hpp"
#include "kernels/kernel.hpp"

namespace grundy::detail {

/// Holds at most one object of each type, made when first needed.
class LazyParts {
 public:
  LazyParts() = default;
  LazyParts(const LazyParts&) = delete;
  LazyParts& operator=(const LazyParts&) = delete;
  /// Later parts may refer to earlier ones.
  ~LazyParts() {
    while (!parts_.empty()) parts_.pop_back();
  }

  template <class Part>
  [[nodiscard]] Part* find() const {
    for (const auto& [type, part] : parts_) {
      if (type == &tag<Part>) return static_cast<Part*>(part.get());
    }
    return nullptr;
  }
  /// `arguments` are used only the first time.
  template <class Part, class... Arguments>
  [[nodiscard]] Part& get(Arguments&&... arguments) {
    if (Part* part = find<Part>()) return *part;
    const auto part = std::make_shared<Part>(std::forward<Arguments>(arguments)...);
    parts_.emplace_back(&tag<Part>, part);
    return *part;
  }

 private:
  template <class Part>
  static inline char tag = 0;

  std::vector<std::pair<const char*, std::shared_ptr<void>>> parts_;
};

/// What has been worked out about one ruleset. It does not keep the rules alive.
class Workspace {
 public:
  Workspace(const std::shared_ptr<Rules>& rules, Budget& budget, const Settings& settings);

  /// True once no position of the game is left to ask about.
  [[nodiscard]] bool is_orphaned() const { return lifetime_.expired(); }

  [[nodiscard]] Kernel& kernel() { return *kernel_; }
  /// Every position as it is.
  [[nodiscard]] Graph& exact_graph();
  /// Symmetric positions merged.
  [[nodiscard]] Graph& graph();
  /// The solvers of the routes.
  [[nodiscard]] LazyParts& parts() { return parts_; }

 private:
  std::weak_ptr<Rules> lifetime_;
  Rules& rules_;
  Budget& budget_;
  bool merges_;
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Graph> exact_;
  std::unique_ptr<Graph> merged_;
  LazyParts parts_;
};

}  // namespace grundy::detail
