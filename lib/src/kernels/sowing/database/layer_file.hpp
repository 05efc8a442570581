#pragma once

#include <span>
#include <string>

#include "core/files.hpp"
#include "kernels/sowing/database/header.hpp"
#include "kernels/sowing/layer.hpp"

namespace grundy::detail::database {

/// One layer on disk, for reading. Whatever is not as it was written throws `Damaged`.
class LayerFile {
 public:
  explicit LayerFile(std::string path);

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] std::uint64_t bytes() const { return starts_.back(); }
  void read(std::uint64_t block, std::span<sowing::Score> scores) const;
  /// Checks the checksum alone.
  void check(std::uint64_t block) const { static_cast<void>(packed_block(block)); }
  [[noreturn]] void report_damage(std::string_view cause) const;

 private:
  [[nodiscard]] std::string bytes_at(std::uint64_t start, std::uint64_t count) const;
  [[nodiscard]] std::string packed_block(std::uint64_t block) const;

  std::string path_;
  Descriptor file_;
  Header header_;
  std::vector<std::uint64_t> starts_;
};

/// Every member writes its own blocks into one draft, which takes the name `path` only once it is whole.
void write_layer(const std::string& path, Header header, const sowing::Share& share, Team& team,
                 const std::function<void()>& check_limits);

/// What ends the name of a layer that is being written.
constexpr std::string_view draft_ending = ".draft";

}  // namespace grundy::detail::database
