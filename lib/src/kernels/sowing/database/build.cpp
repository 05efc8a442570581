#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>

#include <grundy/database.hpp>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "kernels/sowing/database/folder.hpp"
#include "kernels/sowing/teams.hpp"

namespace grundy {
namespace detail::database {
namespace {

class Builder {
 public:
  Builder(const Rules& rules, const DatabaseExtent& extent, const std::string& folder, const Limits& limits,
          Team* cluster)
      : game_(rules.name()),
        holes_(static_cast<int>(extent.holes)),
        up_to_(static_cast<int>(extent.up_to)),
        folder_(folder),
        budget_(limits),
        cluster_(cluster),
        sower_(sowing_rule_of(rules), holes_),
        rows_(holes_) {}

  void build() {
    if (!std::filesystem::exists(folder_.path_of(up_to_), ignored_)) check_memory(up_to_);
    if (cluster_ == nullptr || cluster_->rank() == 0) claim_folder();
    if (cluster_ != nullptr) sowing::meet(*cluster_);
    const std::vector<int> finished = folder_.contents().layers;
    std::vector<int> missing;
    for (int seeds = 0; seeds <= up_to_; ++seeds) {
      if (std::ranges::binary_search(finished, seeds)) continue;
      missing.push_back(seeds);
      goal_ += boards_with(seeds);
    }
    if (!missing.empty()) check_memory(missing.back());
    for (const int seeds : finished) check_layer(seeds);
    for (const int seeds : missing) build_layer(seeds);
  }

 private:
  [[nodiscard]] std::uint64_t boards_with(int seeds) const {
    return sowing::ways_to_share(seeds, 2 * holes_);
  }

  void check_memory(int seeds) {
    const std::uint64_t needed = cluster_ != nullptr
                                     ? sowing::memory_per_process(holes_, seeds, cluster_->size())
                                     : sowing::memory_on_threads(holes_, seeds, budget_.threads());
    budget_.reserve(needed);
    if (boards_with(seeds) > sowing::largest_layer) refuse("a layer cannot have more than 2^47 boards");
  }

  void claim_folder() {
    std::error_code error;
    std::filesystem::create_directories(folder_.path(), error);
    if (error) refuse("cannot make the folder {}: {}", folder_.path(), lower_case(error.message()));
    lock_ = Descriptor(open(folder_.path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    // Some cluster file systems have no locks, which is no reason to stop.
    if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw LimitError(LimitError::Cause::resource, "another build is at work in " + folder_.path());
    if (const Folder::Contents contents = folder_.contents();
        contents.layers.empty() && !contents.stranger.empty()) {
      refuse("{} holds something else, such as '{}', and no database; name a new or empty folder",
             folder_.path(), contents.stranger);
    }
  }

  void with_team(int seeds, const std::function<void(Team&)>& work) {
    if (cluster_ != nullptr) return work(*cluster_);
    sowing::run_on_threads(sowing::useful_threads(boards_with(seeds), budget_.threads()), work);
  }

  void check_layer(int seeds) {
    const LayerFile layer = folder_.open_layer(game_, holes_, seeds);
    with_team(seeds, [&](Team& team) {
      for (std::uint64_t block = team.rank(); block < layer.header().blocks.size(); block += team.size()) {
        layer.check(block);
        budget_.check();
      }
      sowing::meet(team);
    });
  }

  void build_layer(int seeds) {
    rows_.extend_to(seeds);
    const sowing::Ranking ranking(rows_, seeds);
    with_team(seeds, [&](Team& team) {
      std::optional<LayerFile> smaller;
      const auto read = [&](int layer, std::uint64_t block, std::span<sowing::Score> scores) {
        if (!smaller || smaller->header().seeds != layer) smaller = folder_.open_layer(game_, holes_, layer);
        smaller->read(block, scores);
      };
      const sowing::Reporter report = [&](double part) {
        if (cluster_ != nullptr || team.rank() == 0)
          budget_.advance(done_ + sowing::part_of(ranking.size(), part), goal_);
      };
      const sowing::Share share = sowing::solve_layer(sower_, ranking, read, team, report);
      write_layer(folder_.path_of(seeds), Header::blank(game_, holes_, seeds), share, team,
                  [&] { report(1); });
    });
    done_ += ranking.size();
  }

  std::string game_;
  int holes_;
  int up_to_;
  Folder folder_;
  Budget budget_;
  Team* cluster_;
  sowing::Sower sower_;
  sowing::Rows rows_;
  Descriptor lock_;
  std::error_code ignored_;
  std::uint64_t done_ = 0;
  std::uint64_t goal_ = 0;
};

}  // namespace
}  // namespace detail::database

void detail::build_database(const Game& game, const DatabaseExtent& extent, const std::string& folder,
                            const Limits& limits, Team* team) {
  if (extent.holes < 1 || extent.holes > sowing::most_holes)
    refuse("a database has 1 to {} holes in a row, not {}", sowing::most_holes, extent.holes);
  if (extent.up_to > sowing::most_seeds)
    refuse("a database has at most {} seeds on a board, not {}", sowing::most_seeds, extent.up_to);
  database::Builder(*Access::family(game)->usual(), extent, folder, limits, team).build();
}

void build_database(const Game& game, const DatabaseExtent& extent, const std::string& folder,
                    const Limits& limits) {
  detail::build_database(game, extent, folder, limits, nullptr);
}

}  // namespace grundy
