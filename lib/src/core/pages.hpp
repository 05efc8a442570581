#pragma once

#include <cstddef>
#include <utility>

namespace grundy::detail {

[[nodiscard]] void* map_pages(std::size_t bytes);
void unmap_pages(void* pages, std::size_t bytes) noexcept;

/// A zero-filled array for tables that are read at random: aligned, on huge pages where the system has them.
template <class Item>
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t size)
      : items_(static_cast<Item*>(map_pages(size * sizeof(Item)))), size_(size) {}
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Pages() { unmap_pages(items_, size_ * sizeof(Item)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* data() const { return items_; }
  Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] Item* begin() const { return items_; }
  [[nodiscard]] Item* end() const { return items_ + size_; }

 private:
  Item* items_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace grundy::detail
