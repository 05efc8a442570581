#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/direct_mapped_cache.hpp"
#include "input/lua/boards.hpp"
#include "input/lua/figures.hpp"
#include "input/lua/quick/calls.hpp"
#include "input/lua/verbs.hpp"
#include "rules/options.hpp"

namespace grundy::detail {

/// A rules file that has been run and frozen: what it declares, and its functions.
class Script {
 public:
  /// A function of the file, by its place in Lua's registry.
  enum class Function : int { none = LUA_NOREF };  // NOLINT(performance-enum-size): it holds any reference

  /// `options` is the text after the path, such as `:goal=10`.
  Script(const std::string& path, const std::string& source, std::string_view options, Budget& budget);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// Null unless the game is played on a graph.
  [[nodiscard]] LuaBoards* boards() const { return boards_.get(); }
  [[nodiscard]] std::optional<Key> start() const { return start_; }
  [[nodiscard]] std::size_t field_count() const { return log_.field_count; }
  [[nodiscard]] RecordCodec& codec() { return log_.codec; }
  [[nodiscard]] std::string print(Key part);
  /// Whether the file ever takes text apart, or has `word` in quotes.
  [[nodiscard]] bool expects_text(std::string_view word) const;

  /// The verbs that the rules call for `player` in `part`; valid until the next call.
  [[nodiscard]] const std::vector<VerbCall>& list_moves(Key part, Player player, bool with_names,
                                                        Budget& budget);
  /// The same for an impartial game, unless `has_heard_enough`, which is shown the calls as they grow, cuts
  /// it short; then null.
  [[nodiscard]] const std::vector<VerbCall>* list_some_moves(
      Key part, Budget& budget, const std::function<bool(const std::vector<VerbCall>&)>& has_heard_enough);
  /// Of one of those calls that has some.
  [[nodiscard]] const VerbExtras& extras(const VerbCall& call) const { return log_.extras[call.extras - 1]; }
  [[nodiscard]] RationalFunction chance(const VerbCall& call) const {
    return log_.formulas.chance(call.weight) / call.denominator;
  }
  [[nodiscard]] Key canonical(Key part, Budget& budget);
  [[gnu::always_inline]] void prefetch_canonical(Key part) const { recent_canonical_.prefetch(part); }
  [[nodiscard]] bool has_strategy() const { return strategy_ != Function::none; }
  /// The index of the move that the file's function `strategy` returns.
  [[nodiscard]] std::size_t choose(const Rules::Decision& decision, Budget& budget);
  /// With the options in force; empty if the file gives none.
  [[nodiscard]] std::string title() const {
    return look_.title.empty() ? "" : look_.title + name_.substr(sandbox_.path().size());
  }
  /// Leaves `picture` empty if the file has none.
  void draw(Key part, Picture& picture);

  /// As in `Rules`.
  [[nodiscard]] LinearRules linear_rules(std::size_t fields, std::span<const std::string> variable_options,
                                         Budget& budget);

  /// The file run again, for another thread, as `Rules::twin` says; null if that would show or take long.
  [[nodiscard]] std::unique_ptr<Script> twin();
  [[nodiscard]] std::uint64_t quick_calls() const { return quick_.count(); }

 private:
  static int assign_global(lua_State* lua);
  void run_file();
  void apply_options();
  void check_options();
  void read_declarations();
  void read_start();
  void read_letters();
  void push_exact_option(const Options& options, const std::string& name);
  [[nodiscard]] Function find_function(const char* name);
  void check_results();
  void push_call(Function function, Key part);
  void call_once(Function function, Key part, bool with_names, bool recalls, Budget& budget);
  /// A strategy is asked again in other ways, to see whether it then chooses otherwise.
  enum class Probe : std::uint8_t { none, recall, numeric_roll };
  std::size_t choose_once(const Rules::Decision& decision, Probe probe, Budget& budget);
  /// Whether it compares the roll with numbers, which text never equals.
  bool wants_numeric_roll(const Rules::Decision& decision, std::size_t index, Budget& budget);
  [[nodiscard]] bool has_additions() const { return sandbox_.line_of_first_addition != 0; }
  [[noreturn]] void refuse_memory_of_play(Key part);
  void call(Function function, Key part, bool with_names, Budget& budget);
  [[nodiscard]] Key call_canonical(Key part, Budget& budget);
  void forget_call();
  [[nodiscard]] std::string in_position(std::string_view message, Key part);
  template <class Body>
  void run_at(Key part, Budget& budget, const Body& body);

  Packer packer_;
  CallLog log_{packer_};
  LuaLook look_;
  Sandbox sandbox_;
  std::string typed_options_;
  bool has_numbers_as_text_ = false;
  bool uses_next_ = false;
  bool options_seen_ = false;
  std::vector<std::string> replaced_letters_;  // of the defaults of options that were given other values
  struct TypedOption {
    std::string text;
    int type;
    int value;  // in Lua's registry; a copy that the file cannot reach
  };
  std::map<std::string, TypedOption> typed_values_;  // of the options that differ from their defaults
  std::string name_;
  Traits traits_;
  std::unique_ptr<LuaBoards> boards_;
  std::optional<Key> start_;
  std::array<Function, 2> movers_{Function::none, Function::none};
  Function main_chunk_ = Function::none;
  Function strategy_ = Function::none;
  Function canonical_ = Function::none;
  std::vector<int> lists_;  // the read-only list of each field, reused from call to call
  Record record_;
  std::string text_;
  std::uint64_t calls_ = 0;
  std::uint64_t canonical_calls_ = 0;
  DirectMappedCache recent_canonical_{std::size_t{1} << 20U};
  std::uint64_t work_to_load_ = 0;
  quick::Calls quick_;
};

}  // namespace grundy::detail
