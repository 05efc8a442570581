#include <cstdlib>

#include <gmp.h>

#include <grundy/detail/process.hpp>

namespace grundy::detail {

void on_arithmetic_out_of_memory(void (*end_process)()) {
  static void (*handler)() = nullptr;
  handler = end_process;
  static constexpr auto checked = [](void* block) {
    if (block == nullptr) handler();
    return block;
  };
  mp_set_memory_functions([](std::size_t size) { return checked(std::malloc(size)); },
                          [](void* block, std::size_t /*old_size*/, std::size_t size) {
                            return checked(std::realloc(block, size));
                          },
                          nullptr);
}

}  // namespace grundy::detail
