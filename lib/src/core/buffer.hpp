#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

namespace grundy::detail {

/// A vector for tables that fill the memory. It grows by `realloc`, which moves large blocks by
/// remapping them, where `std::vector` would hold two copies for a moment.
template <class Item>
  requires std::is_trivially_copyable_v<Item>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(items_); }

  void push_back(Item item) {
    if (size_ == capacity_) reserve(size_ + 1);
    items_[size_++] = item;
  }
  void append(const Item* first, std::size_t count) {
    if (size_ + count > capacity_) reserve(size_ + count);
    std::copy_n(first, count, items_ + size_);
    size_ += count;
  }
  void resize(std::size_t size, Item fill = {}) {
    if (size > capacity_) reserve(size);
    if (size > size_) std::fill(items_ + size_, items_ + size, fill);
    size_ = size;
  }
  void pop_back() { --size_; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Item* data() { return items_; }
  [[nodiscard]] const Item* data() const { return items_; }
  [[nodiscard]] Item& back() { return items_[size_ - 1]; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] const Item* begin() const { return items_; }
  [[nodiscard]] const Item* end() const { return items_ + size_; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }
  [[gnu::noinline]] void reserve(std::size_t needed) {
    const std::size_t capacity = std::max(needed, capacity_ + capacity_ / 2 + 16);
    void* grown = std::realloc(items_, capacity * sizeof(Item));
    if (grown == nullptr) throw std::bad_alloc();
    items_ = static_cast<Item*>(grown);
    capacity_ = capacity;
  }

  Item* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace grundy::detail
