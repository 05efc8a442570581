#pragma once

#include "kernels/sowing/database/folder.hpp"
#include "kernels/sowing/tables.hpp"

namespace grundy::detail::database {

/// Looks scores up in a database. Blocks are unpacked when first needed, and kept while there is room.
class StoredEndgames final : public sowing::Endgames {
 public:
  StoredEndgames(const std::string& folder, Budget& budget);

  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] bool has(int seeds) const override { return seeds <= database_.up_to(); }
  [[nodiscard]] int score(const sowing::Board& board) override;

 private:
  struct Layer {
    LayerFile file;
    sowing::Ranking ranking;
    std::vector<std::vector<sowing::Score>> blocks;
  };

  void unpack(Layer& layer, std::uint64_t block);

  Database database_;
  sowing::Rows rows_;
  std::vector<Layer> layers_;
  std::uint64_t most_blocks_;
  std::uint64_t blocks_held_ = 0;
};

}  // namespace grundy::detail::database
