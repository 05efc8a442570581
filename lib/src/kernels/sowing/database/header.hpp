#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/error.hpp>

// The header of a layer file. docs/databases.md gives the format.
namespace grundy::detail::database {

/// A file of a database is not as it was written.
class Damaged : public InputError {
 public:
  using InputError::InputError;
};

struct Header {
  struct Block {
    std::uint32_t bytes = 0;
    std::uint32_t checksum = 0;
  };

  std::string game;
  int holes = 0;
  int seeds = 0;
  std::vector<std::uint64_t> histogram;  ///< from the score -`seeds` up
  std::vector<Block> blocks;

  /// For a layer of that many seeds, with nothing counted or stored yet.
  [[nodiscard]] static Header blank(std::string game, int holes, int seeds);
  /// Throws `Damaged`, with the cause alone.
  [[nodiscard]] static Header parse(std::string_view bytes);
  /// The size of the header of which `start` is the first `start_size` bytes.
  [[nodiscard]] static std::uint64_t size_in(std::string_view start);
  static constexpr std::size_t start_size = 20;

  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::uint64_t positions() const;
};

[[nodiscard]] std::uint32_t checksum_of(std::string_view bytes);

}  // namespace grundy::detail::database
