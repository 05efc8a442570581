#include "kernels/kernel.hpp"

#include "rules/heap_rule.hpp"

namespace grundy::detail {

std::unique_ptr<Kernel> make_kernel(Rules& rules, Budget& budget) {
  (void)budget;
  if (const auto* heaps = dynamic_cast<const HeapRule*>(rules.blueprint())) {
    if (heaps->kind == HeapRule::Kind::nim) return make_nim_kernel(rules);
  }
  return std::make_unique<Kernel>();
}

}  // namespace grundy::detail
