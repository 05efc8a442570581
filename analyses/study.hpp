#pragma once

#include <iostream>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <grundy/grundy.hpp>

/// What the studies share. A study prints its result and writes its figures into the current folder.
/// With --quick it takes small cases and writes no figure. It fails if one of its claims does not hold.
class Study {
 public:
  explicit Study(bool quick) : quick_(quick) {}

  template <class Size>
  [[nodiscard]] Size size(const Size& quick, const Size& full) const {
    return quick_ ? quick : full;
  }
  [[nodiscard]] bool quick() const { return quick_; }

  void claim(bool holds, std::string_view statement) {
    fmt::print("{}: {}\n", holds ? "Confirmed" : "NOT CONFIRMED", statement);
    failed_ |= !holds;
  }

  void save(const grundy::Chart& chart, const std::string& name = "figure.svg") const {
    if (!quick_) chart.save(name);
  }

  static int run(int count, char** words, void (*body)(Study&)) {
    try {
      Study study(count > 1 && std::string_view(words[1]) == "--quick");
      body(study);
      return study.failed_ ? 1 : 0;
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      return 2;
    }
  }

 private:
  bool quick_;
  bool failed_ = false;
};
