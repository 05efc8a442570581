#include "core/pages.hpp"

#include <cstring>
#include <new>

#include <sys/mman.h>

namespace grundy::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t smallest_mapping = std::size_t{1} << 16U;  // less is not worth a system call
[[maybe_unused]] constexpr std::size_t huge_page = std::size_t{2} << 20U;

}  // namespace

void* map_pages(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  if (bytes < smallest_mapping)
    return std::memset(operator new(bytes, std::align_val_t{cache_line}), 0, bytes);
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef __linux__
  // A small page that is read before it is written would fault twice.
  if (bytes < huge_page) flags |= MAP_POPULATE;
#endif
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return pages;
}

void unmap_pages(void* pages, std::size_t bytes) noexcept {
  if (bytes < smallest_mapping) {
    operator delete(pages, std::align_val_t{cache_line});
  } else {
    munmap(pages, bytes);
  }
}

}  // namespace grundy::detail
