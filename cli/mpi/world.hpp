#pragma once

#include <grundy/detail/team.hpp>

namespace grundy::cli {

/// All the processes of an MPI job, as a team. The only class that speaks MPI.
class World final : public detail::Team {
 public:
  World(int& count, char**& words);

  [[nodiscard]] unsigned size() const override { return static_cast<unsigned>(size_); }
  [[nodiscard]] unsigned rank() const override { return static_cast<unsigned>(rank_); }
  void exchange(std::vector<Batch>& batches) override;

  /// The processes that share this one's machine, itself included.
  [[nodiscard]] unsigned neighbours() const { return static_cast<unsigned>(neighbours_); }
  [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }
  /// Ends the job: in good order if `status` is 0, otherwise by stopping every process.
  static void leave(int status);

 private:
  int size_ = 0;
  int rank_ = 0;
  int neighbours_ = 0;
  std::uint64_t bytes_sent_ = 0;
  std::vector<Batch> received_;
};

}  // namespace grundy::cli
