#include "chance/traps.hpp"

#include <algorithm>

namespace grundy::detail {
namespace {

std::uint32_t state_of(const System& system, std::uint32_t choice) {
  return system.rolls[system.choices[choice].roll].state;
}

/// Drops states from `within`, and the choices that lead to them from `usable`, until every roll of
/// every state left has a usable choice; or, where `needs_all(roll)`, has lost none.
template <class NeedsAll>
void shrink(const System& system, const Lists& into, std::vector<bool>& within, std::vector<bool>& usable,
            const std::vector<bool>& spoilt, const NeedsAll& needs_all) {
  std::vector<std::uint32_t> dropped;
  const auto drop = [&](std::uint32_t state) {
    if (within[state]) {
      within[state] = false;
      dropped.push_back(state);
    }
  };
  std::vector<std::uint32_t> left(system.rolls.size());
  for (std::uint32_t state = 0; state < system.size(); ++state) {
    if (!within[state]) dropped.push_back(state);
  }
  for (std::uint32_t choice = 0; choice < usable.size(); ++choice)
    left[system.choices[choice].roll] += usable[choice] ? 1 : 0;
  const auto spoil = [&](std::uint32_t choice) {
    if (!usable[choice]) return;
    usable[choice] = false;
    const std::uint32_t roll = system.choices[choice].roll;
    if (--left[roll] == 0 || needs_all(roll)) drop(system.rolls[roll].state);
  };
  for (std::uint32_t roll = 0; roll < left.size(); ++roll) {
    if (left[roll] == 0) drop(system.rolls[roll].state);
  }
  for (std::uint32_t choice = 0; choice < spoilt.size(); ++choice) {
    if (spoilt[choice]) spoil(choice);
  }
  for (std::size_t next = 0; next < dropped.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    for (const std::uint32_t choice : into[dropped[next]]) spoil(choice);
  }
  for (std::uint32_t choice = 0; choice < usable.size(); ++choice) {
    if (!within[state_of(system, choice)]) usable[choice] = false;
  }
}

Lists edges_of(const System& system, const std::vector<bool>& allowed) {
  return {system.size(), [&](const auto& add) {
            for (std::uint32_t choice = 0; choice < allowed.size(); ++choice) {
              if (!allowed[choice]) continue;
              for (const System::Term& term : system.terms_of(choice))
                add(state_of(system, choice), term.state);
            }
          }};
}

}  // namespace

WayOut find_way_out(const System& system, const std::vector<bool>& allowed) {
  WayOut way{Policy(system.rolls.size()), std::vector<bool>(system.size())};
  for (std::uint32_t roll = 0; roll < system.rolls.size(); ++roll)
    way.policy[roll] = system.rolls[roll].first_choice;
  std::vector<bool> chosen(system.rolls.size());
  std::vector<std::uint32_t> reached;
  const auto take = [&](std::uint32_t choice) {
    const std::uint32_t roll = system.choices[choice].roll;
    if (!allowed[choice] || chosen[roll]) return;
    chosen[roll] = true;
    way.policy[roll] = choice;
    const std::uint32_t state = system.rolls[roll].state;
    if (!way.exists[state]) {
      way.exists[state] = true;
      reached.push_back(state);
    }
  };
  for (std::uint32_t choice = 0; choice < system.choices.size(); ++choice) {
    if (system.choices[choice].leaves) take(choice);
  }
  if (reached.size() == system.size() && std::ranges::count(chosen, false) == 0) return way;
  const Lists into = system.choices_into();
  for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    for (const std::uint32_t choice : into[reached[next]]) take(choice);
  }
  return way;
}

std::vector<bool> sure_to_leave(const System& system) {
  const Lists into = system.choices_into();
  std::vector<bool> within(system.size(), true);
  std::vector<bool> usable(system.choices.size(), true);
  for (;;) {
    shrink(system, into, within, usable, {}, [](std::uint32_t) { return false; });
    std::vector<bool> can_leave = find_way_out(system, usable).exists;
    if (can_leave == within) return within;
    within = std::move(can_leave);
  }
}

std::vector<bool> find_trap(const System& system, const std::vector<bool>& allowed, std::vector<bool> within,
                            Trapper trapper) {
  std::vector<bool> usable = allowed;
  std::vector<bool> leaving(allowed.size());
  for (std::uint32_t choice = 0; choice < allowed.size(); ++choice)
    leaving[choice] = system.choices[choice].leaves;
  shrink(system, system.choices_into(), within, usable, leaving, [&](std::uint32_t roll) {
    return trapper != Trapper::both && system.maximises(roll) != (trapper == Trapper::maximiser);
  });
  return usable;
}

std::vector<std::uint32_t> find_gaining_cycle(const System& system, std::vector<bool> allowed) {
  const auto first_gaining = [&] {
    std::uint32_t choice = 0;
    while (choice < allowed.size() && !(allowed[choice] && system.choices[choice].gains)) ++choice;
    return choice;
  };
  // Narrow down to the end components: choices that stay in their own strongly connected part of a trap.
  for (bool narrowed = true; narrowed;) {
    if (first_gaining() == allowed.size()) return {};
    allowed = find_trap(system, allowed, std::vector(system.size(), true), Trapper::both);
    const Lists components = strong_components(edges_of(system, allowed));
    std::vector<std::uint32_t> component_of(system.size());
    for (std::uint32_t index = 0; index < components.size(); ++index) {
      for (const std::uint32_t state : components[index]) component_of[state] = index;
    }
    narrowed = false;
    for (std::uint32_t choice = 0; choice < allowed.size(); ++choice) {
      const auto strays = [&](const System::Term& term) {
        return component_of[term.state] != component_of[state_of(system, choice)];
      };
      if (allowed[choice] && std::ranges::any_of(system.terms_of(choice), strays)) {
        allowed[choice] = false;
        narrowed = true;
      }
    }
  }
  const std::uint32_t gaining = first_gaining();
  if (gaining == allowed.size()) return {};

  // The gaining choice, then a shortest way back to it.
  const Lists edges = edges_of(system, allowed);
  const std::uint32_t home = state_of(system, gaining);
  std::vector<std::uint32_t> parent(system.size(), UINT32_MAX);
  std::vector<std::uint32_t> queue{system.terms_of(gaining).front().state};
  parent[queue.front()] = home;
  for (std::size_t next = 0; parent[home] == UINT32_MAX; ++next) {
    for (const std::uint32_t target : edges[queue[next]]) {
      if (parent[target] == UINT32_MAX) {
        parent[target] = queue[next];
        queue.push_back(target);
      }
    }
  }
  std::vector<std::uint32_t> cycle{parent[home]};
  while (cycle.back() != home) cycle.push_back(parent[cycle.back()]);
  std::ranges::reverse(cycle);
  return cycle;
}

int sure_drift(const System& system) {
  int drift = 0;
  std::vector<bool> idle;
  for (const System::Choice& choice : system.choices) {
    if (choice.leaves || choice.constant.sign() * drift < 0) return 0;
    if (drift == 0) drift = choice.constant.sign();
    idle.push_back(choice.constant == 0);
  }
  return std::ranges::count(find_trap(system, idle, std::vector(system.size(), true), Trapper::both), true) ==
                 0
             ? drift
             : 0;
}

std::vector<bool> marks_of(const System& system, const Policy& policy) {
  std::vector<bool> marks(system.choices.size());
  for (const std::uint32_t choice : policy) marks[choice] = true;
  return marks;
}

}  // namespace grundy::detail
