#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include <grundy/value.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {

/// While it lives, this thread's work on public values reports to `budget`.
class BudgetScope {
 public:
  explicit BudgetScope(Budget& budget);
  /// The budget of the scope around it, or else one with the default limits.
  BudgetScope();
  BudgetScope(const BudgetScope&) = delete;
  BudgetScope& operator=(const BudgetScope&) = delete;
  ~BudgetScope();

  [[nodiscard]] Budget& budget() const { return *budget_; }

 private:
  std::optional<Budget> own_;
  Budget* budget_;
  Budget* outer_;
};

/// The store behind public `Value`s. Values that were computed from each other share one, and it lives as
/// long as any of them.
struct Universe {
  explicit Universe(Budget& budget) : theory(budget) {}

  Theory theory;
  std::recursive_mutex in_use;
};

/// One operation on public values, in the store of the first of them that has one.
class Operands {
 public:
  explicit Operands(const Value& first, const Value& second = {});

  [[nodiscard]] Theory& theory() const { return universe_->theory; }
  [[nodiscard]] Store& store() const { return universe_->theory.store; }
  [[nodiscard]] ValueId first() const { return first_; }
  [[nodiscard]] ValueId second() const { return second_; }
  /// The public form of a result.
  [[nodiscard]] Value value(ValueId game) const;
  [[nodiscard]] std::vector<Value> values(const ValueList& games) const;

 private:
  BudgetScope scope_;
  std::shared_ptr<Universe> universe_;
  std::unique_lock<std::recursive_mutex> lock_;
  ValueId first_;
  ValueId second_;
};

struct ValueAccess {
  /// A public value equal to `game`, which does not depend on `source` afterwards.
  [[nodiscard]] static Value copy_of(Store& source, ValueId game);
  /// The same value in `target`, which the caller may use.
  [[nodiscard]] static ValueId import(Store& target, const Value& value);

  [[nodiscard]] static Value of(const Simple& simple);
  [[nodiscard]] static Value of(std::shared_ptr<Universe> universe, ValueId game);
  [[nodiscard]] static std::optional<Simple> as_simple(const Value& value);
  [[nodiscard]] static const std::shared_ptr<Universe>& universe(const Value& value) {
    return value.universe_;
  }
};

}  // namespace grundy::detail
