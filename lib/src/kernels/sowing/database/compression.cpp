#include "kernels/sowing/database/compression.hpp"

#include <new>

#include <zstd.h>

namespace grundy::detail::database {

std::string compressed(std::span<const std::byte> bytes) {
  constexpr int level = 3;
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  return frame;
}

bool decompress(std::string_view frame, std::span<std::byte> room) {
  return ZSTD_decompress(room.data(), room.size(), frame.data(), frame.size()) == room.size();
}

}  // namespace grundy::detail::database
