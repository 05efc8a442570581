#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "solve/search/table.hpp"

namespace grundy::detail::search {

/// For the positions that are taking long: the visits that all threads have spent on each, and the move that
/// was chosen when it was last reviewed. A review is due whenever the visits have grown fourfold.
template <class Option>
class Reviews {
 public:
  /// A position is taken on once it has cost this many visits.
  static constexpr std::uint64_t first_due = 300;

  struct Status {
    std::uint64_t visits;
    std::optional<Option> choice;
    bool is_due;  ///< the caller is to review it, and then to `conclude`
  };

  /// Adds to the position's visits. Nothing if it has too few to be taken on; they are then not added.
  [[nodiscard]] std::optional<Status> book(const TableKey& key, std::uint64_t visits) {
    const std::scoped_lock lock(in_use_);
    if (visits < first_due && !files_.contains(key)) return std::nullopt;
    File& file = files_[key];
    file.visits += visits;
    const bool is_due = file.visits >= file.due && !std::exchange(file.is_in_review, true);
    return Status{file.visits, file.choice, is_due};
  }

  /// Without a choice, the review was broken off, and stays due.
  void conclude(const TableKey& key, const std::optional<Option>& choice) {
    constexpr std::uint64_t growth = 4;
    revise(key, [&](File& file) {
      file.is_in_review = false;
      if (!choice) return;
      file.choice = choice;
      file.due = first_due;
      while (file.due <= file.visits) file.due *= growth;
    });
  }

  /// The choice has been refuted, so the next move is reviewed early.
  void withdraw(const TableKey& key) {
    revise(key, [](File& file) {
      file.choice.reset();
      file.due = std::min(file.due, file.visits + file.visits / 8);
    });
  }

  /// The position is settled.
  void close(const TableKey& key) {
    const std::scoped_lock lock(in_use_);
    files_.erase(key);
  }

 private:
  struct File {
    std::uint64_t visits = 0;
    std::uint64_t due = first_due;
    std::optional<Option> choice;
    bool is_in_review = false;
  };
  struct Hash {
    std::size_t operator()(const TableKey& key) const { return static_cast<std::size_t>(key.hash()); }
  };

  void revise(const TableKey& key, const auto& change) {
    const std::scoped_lock lock(in_use_);
    if (const auto found = files_.find(key); found != files_.end()) change(found->second);
  }

  std::mutex in_use_;
  std::unordered_map<TableKey, File, Hash> files_;
};

}  // namespace grundy::detail::search
