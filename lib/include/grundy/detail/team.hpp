#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace grundy {
class Game;
struct DatabaseExtent;
struct Limits;
}  // namespace grundy

namespace grundy::detail {

/// One member's view of workers that share nothing and meet only to swap batches: threads, or processes on a
/// cluster.
class Team {
 public:
  using Batch = std::vector<std::uint64_t>;

  virtual ~Team() = default;
  [[nodiscard]] virtual unsigned size() const = 0;
  [[nodiscard]] virtual unsigned rank() const = 0;
  /// Sends `batches[r]` to member `r`, and replaces it by what that member sent. All members must call it.
  virtual void exchange(std::vector<Batch>& batches) = 0;
};

/// Like the public one, as one member of `team`, or on threads if it is null.
void build_database(const Game& game, const DatabaseExtent& extent, const std::string& folder,
                    const Limits& limits, Team* team);

}  // namespace grundy::detail
