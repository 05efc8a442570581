#include <grundy/database.hpp>

#include "kernels/sowing/database/folder.hpp"

namespace grundy {

using namespace detail;

DatabaseInfo database_info(const std::string& folder) {
  const database::Database database(folder);
  DatabaseInfo info{database.game(), static_cast<unsigned>(database.holes())};
  for (int seeds = 0; seeds <= database.up_to(); ++seeds) {
    const database::LayerFile file = database.layer(seeds);
    DatabaseInfo::Layer& layer = info.layers.emplace_back(file.header().positions(), file.bytes());
    for (int score = -seeds; score <= seeds; ++score) {
      if (const std::uint64_t count = file.header().histogram[score + seeds]) layer.scores[score] = count;
    }
  }
  return info;
}

}  // namespace grundy
