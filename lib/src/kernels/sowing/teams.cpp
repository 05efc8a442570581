#include "kernels/sowing/teams.hpp"

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "core/machine.hpp"

namespace grundy::detail::sowing {
namespace {

/// Ends the work of a thread because another has failed.
struct Abandoned {};

struct Mailroom {
  /// By parity of the round, so that one meeting a round is enough; then by sender and receiver.
  std::array<std::vector<Team::Batch>, 2> boxes;
  std::atomic<std::uint64_t> arrivals = 0;
  std::atomic<bool> failed = false;
  std::mutex mutex;
  std::condition_variable news;

  void wake_all() {
    const std::scoped_lock lock(mutex);
    news.notify_all();
  }

  /// Most waits are short. Longer ones sleep, since yielding would lose a whole time slice on a busy machine.
  void await(std::uint64_t count) {
    constexpr int patience = 4096;
    const auto is_over = [&] { return arrivals >= count || failed; };
    for (int spins = 0; spins < patience && !is_over(); ++spins) relax();
    if (!is_over()) {
      std::unique_lock lock(mutex);
      news.wait(lock, is_over);
    }
    if (failed) throw Abandoned{};
  }
};

class ThreadTeam final : public Team {
 public:
  ThreadTeam(Mailroom& room, unsigned rank, unsigned size) : room_(room), rank_(rank), size_(size) {}

  [[nodiscard]] unsigned size() const override { return size_; }
  [[nodiscard]] unsigned rank() const override { return rank_; }

  void exchange(std::vector<Batch>& batches) override {
    std::vector<Batch>& boxes = room_.boxes[++rounds_ % 2];
    for (unsigned other = 0; other < size_; ++other) batches[other].swap(boxes[rank_ * size_ + other]);
    if (++room_.arrivals == rounds_ * size_) room_.wake_all();
    room_.await(rounds_ * size_);
    for (unsigned other = 0; other < size_; ++other) batches[other].swap(boxes[other * size_ + rank_]);
  }

 private:
  Mailroom& room_;
  unsigned rank_;
  unsigned size_;
  std::uint64_t rounds_ = 0;
};

}  // namespace

void run_on_threads(unsigned threads, const std::function<void(Team&)>& work) {
  Mailroom room;
  for (auto& boxes : room.boxes) boxes.resize(std::size_t{threads} * threads);
  run_team(threads, [&](unsigned rank, unsigned size) {
    try {
      ThreadTeam team(room, rank, size);
      work(team);
    } catch (const Abandoned&) {
      return;
    } catch (...) {
      room.failed = true;
      room.wake_all();
      throw;
    }
  });
}

std::vector<Team::Batch> pooled(Team& team, const Team::Batch& offer) {
  std::vector<Team::Batch> batches(team.size(), offer);
  team.exchange(batches);
  return batches;
}

void meet(Team& team) { static_cast<void>(pooled(team, {})); }

}  // namespace grundy::detail::sowing
