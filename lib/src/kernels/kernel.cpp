#include "kernels/kernel.hpp"

#include "rules/bearoff_rule.hpp"
#include "rules/chomp_rule.hpp"
#include "rules/coin_rule.hpp"
#include "rules/hackenbush_rule.hpp"
#include "rules/heap_rule.hpp"
#include "rules/sowing_rule.hpp"
#include "rules/value_rule.hpp"
#include "rules/wythoff_rule.hpp"

namespace grundy::detail {

std::unique_ptr<Kernel> make_kernel(Rules& rules, Budget& budget) {
  if (const auto* rule = dynamic_cast<const HeapRule*>(rules.kernel_hint()))
    return make_heap_kernel(rules, *rule, budget);
  if (const auto* rule = dynamic_cast<const BearoffRule*>(rules.kernel_hint()))
    return make_bearoff_kernel(rules, *rule, budget);
  if (const auto* rule = dynamic_cast<const CoinRule*>(rules.kernel_hint()))
    return make_coin_kernel(rules, *rule);
  if (const auto* rule = dynamic_cast<const SowingRule*>(rules.kernel_hint()))
    return make_sowing_kernel(rules, *rule, budget);
  if (const auto* rule = dynamic_cast<const ValueRule*>(rules.kernel_hint())) return make_value_kernel(*rule);
  if (dynamic_cast<const HackenbushRule*>(rules.kernel_hint()) != nullptr)
    return make_hackenbush_kernel(rules);
  if (dynamic_cast<const ChompRule*>(rules.kernel_hint()) != nullptr) return make_chomp_kernel(rules, budget);
  if (dynamic_cast<const WythoffRule*>(rules.kernel_hint()) != nullptr)
    return make_wythoff_kernel(rules, budget);
  return std::make_unique<Kernel>();
}

}  // namespace grundy::detail
