#include "kernels/sowing/database/stored.hpp"

namespace grundy::detail::database {

using sowing::block_size;

StoredEndgames::StoredEndgames(const std::string& folder, Budget& budget)
    : database_(folder), rows_(database_.holes()), most_blocks_(budget.memory_left() / 2 / block_size) {
  for (int seeds = 0; seeds <= database_.up_to(); ++seeds) {
    Layer& layer = layers_.emplace_back(database_.layer(seeds), sowing::Ranking(rows_, seeds));
    layer.blocks.resize(layer.file.header().blocks.size());
  }
}

int StoredEndgames::score(const sowing::Board& board) {
  Layer& layer = layers_[seeds_in(board)];
  const std::uint64_t index = layer.ranking.index(board);
  if (layer.blocks[index / block_size].empty()) unpack(layer, index / block_size);
  return layer.blocks[index / block_size][index % block_size];
}

void StoredEndgames::unpack(Layer& layer, std::uint64_t block) {
  if (++blocks_held_ > most_blocks_) {
    for (Layer& held : layers_) held.blocks = decltype(held.blocks)(held.blocks.size());
    blocks_held_ = 1;
  }
  std::vector<sowing::Score> scores(sowing::length_of(block, layer.ranking.size()));
  layer.file.read(block, scores);
  layer.blocks[block] = std::move(scores);
}

}  // namespace grundy::detail::database
