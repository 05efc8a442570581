#pragma once

#include <memory>
#include <mutex>

#include <grundy/value.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {

/// The store behind public `Value`s. Values that were computed from each other share one, and it lives as
/// long as any of them.
struct Universe {
  Budget budget;
  Theory theory{budget};
  std::recursive_mutex in_use;
};

struct ValueAccess {
  /// A public value equal to `game`, which does not depend on `source` afterwards.
  [[nodiscard]] static Value copy_of(Store& source, ValueId game);

  /// Runs `work(theory, id)` with the value's store locked.
  template <class Work>
  static auto with(const Value& value, const Work& work) {
    const std::scoped_lock lock(value.universe_->in_use);
    return work(value.universe_->theory, value.id_);
  }
  /// The same for two values, with the second brought into the store of the first.
  template <class Work>
  static auto with(const Value& a, const Value& b, const Work& work) {
    const std::scoped_lock lock(a.universe_->in_use, b.universe_->in_use);
    Theory& theory = a.universe_->theory;
    return work(theory, a.id_, theory.store.import(b.universe_->theory.store, b.id_));
  }
  [[nodiscard]] static Value beside(const Value& value, ValueId game) { return {value.universe_, game}; }
};

}  // namespace grundy::detail
