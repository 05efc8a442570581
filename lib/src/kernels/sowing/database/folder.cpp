#include "kernels/sowing/database/folder.hpp"

#include <filesystem>

#include "core/text.hpp"
#include "games/catalogue.hpp"

namespace grundy::detail::database {
namespace {

std::string name_of_layer(int seeds) { return fmt::format("seeds-{:03}.layer", seeds); }

/// Opening the stored name anew fills in options that a later release has added.
std::shared_ptr<Rules> rules_in(const LayerFile& layer) {
  try {
    std::shared_ptr<Rules> rules = open_builtin(layer.header().game)->usual();
    static_cast<void>(sowing_rule_of(*rules));
    return rules;
  } catch (const InputError&) {
    layer.report_damage(fmt::format("it names the unknown game '{}'", shortened(layer.header().game)));
  }
}

[[noreturn]] void refuse_other_rules(const std::string& path, const std::string& held, int holes_held,
                                     const std::string& wanted, int holes_wanted) {
  refuse("{} is for other rules: {} with {} a row, not {} with {}", path, held, counted(holes_held, "hole"),
         wanted, holes_wanted);
}

}  // namespace

const SowingRule& sowing_rule_of(const Rules& rules) {
  const auto* rule = dynamic_cast<const SowingRule*>(rules.kernel_hint());
  if (rule == nullptr) refuse("databases are for oware, awale and kalah, not for {}", rules.name());
  return *rule;
}

std::string Folder::path_of(int seeds) const { return std::filesystem::path(path_) / name_of_layer(seeds); }

Folder::Contents Folder::contents() const {
  Contents contents;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(path_, error)) {
    const std::string name = entry.path().filename();
    const auto seeds = static_cast<int>(std::clamp<std::int64_t>(
        to_integer(name.substr(std::min<std::size_t>(name.size(), 6), 3)).value_or(0), 0,
        sowing::most_seeds));
    if (name == name_of_layer(seeds)) {
      contents.layers.push_back(seeds);
    } else if (name != name_of_layer(seeds).append(draft_ending) && name != "lost+found" &&
               name != ".DS_Store") {
      contents.stranger = name;
    }
  }
  if (error) refuse("cannot open the database folder {}: {}", path_, lower_case(error.message()));
  std::ranges::sort(contents.layers);
  return contents;
}

LayerFile Folder::open_layer(const std::string& game, int holes, int seeds) const {
  LayerFile layer(path_of(seeds));
  if (const std::string held = rules_in(layer)->name(); held != game || layer.header().holes != holes)
    refuse_other_rules(path_of(seeds), held, layer.header().holes, game, holes);
  if (layer.header().seeds != seeds)
    layer.report_damage(fmt::format("it is the layer of {}", counted(layer.header().seeds, "seed")));
  return layer;
}

Database::Database(const std::string& folder) : folder_(folder) {
  const std::vector<int> layers = folder_.contents().layers;
  if (layers.empty()) refuse("{} holds no database; make one with 'grundy db build'", folder);
  up_to_ = layers.back();
  for (int seeds = 0; seeds < up_to_; ++seeds) {
    if (layers[seeds] != seeds)
      throw Damaged(fmt::format("{} is missing; 'grundy db build' makes it again", folder_.path_of(seeds)));
  }
  const LayerFile first(folder_.path_of(0));
  rules_ = rules_in(first);
  rule_ = &sowing_rule_of(*rules_);
  holes_ = first.header().holes;
}

void Database::require(const std::string& game, int holes) const {
  if (game != this->game() || holes != holes_)
    refuse_other_rules("the database " + folder_.path(), this->game(), holes_, game, holes);
}

}  // namespace grundy::detail::database
