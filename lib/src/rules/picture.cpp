#include <grundy/picture.hpp>

namespace grundy {

void Picture::put(Cell cell, Shape shape, Ink ink, std::string text) {
  require_room(cell);
  marks_.push_back({cell, shape, ink, std::move(text)});
}

void Picture::join(Cell from, Cell to, Ink ink) {
  require_room(from);
  require_room(to);
  lines_.push_back({from, to, ink});
}

void Picture::require_room(Cell cell) const {
  constexpr std::size_t most_parts = 2000;
  const auto is_far = [](std::int64_t at) { return at < -reach || at > reach; };
  if (is_far(cell.column) || is_far(cell.row) || marks_.size() + lines_.size() >= most_parts)
    throw TooLarge{};
}

}  // namespace grundy
