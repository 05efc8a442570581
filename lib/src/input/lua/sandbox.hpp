#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lua.hpp>

#include "core/budget.hpp"
#include "input/lua/bytecode.hpp"
#include "input/lua/tokens.hpp"

namespace grundy::detail {

/// A Lua state that runs one untrusted file under a budget, with no way to the outside.
///
/// Lua reports errors by `longjmp`, which skips destructors. So functions that Lua calls report by throwing,
/// behind `guarded`, and hold nothing that needs a destructor across a call into Lua.
class Sandbox {
 public:
  Sandbox(std::string path, std::string source);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] static Sandbox& of(lua_State* lua) {
    return **static_cast<Sandbox**>(lua_getextraspace(lua));
  }
  [[nodiscard]] lua_State* lua() const { return lua_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }
  [[nodiscard]] const ChunkNames& names() const { return names_; }
  [[nodiscard]] const LuaTokens& tokens() const { return tokens_; }
  /// Whether the file uses `fraction`, so that its quotients and decimals are exact.
  [[nodiscard]] bool has_fractions() const { return has_fractions_; }
  [[nodiscard]] bool has_symbols() const { return has_symbols_; }

  /// Compiles the file with checked arithmetic, and leaves the chunk on the stack.
  void compile(Budget& budget);

  /// Calls `body`, which may use all of Lua's interface, with errors turned into exceptions that name the
  /// line. The top `arguments` values of the stack are handed to it.
  void protect(Budget& budget, int arguments, const std::function<void()>& body);

  /// Makes a C++ function callable from Lua. What it throws ends the call, and `pcall` cannot catch it.
  template <int (*function)(lua_State*)>
  static int guarded(lua_State* lua) {
    try {
      return function(lua);
    } catch (...) {
      of(lua).record_failure();
    }
    return lua_error(lua);
  }

  /// `message` with the file, the line and its code, and any hint.
  [[nodiscard]] std::string located(int line, const std::string& message) const;
  [[nodiscard]] int running_line() const;

  /// A float may be a whole number that rounding has moved, which floors, compares and ends a loop wrongly.
  /// So one that is noted here must go into further arithmetic, such as + 0.5, or else the call is refused.
  void note_nearly_whole(double value);
  void note_operand(double value);

  /// Tables and Lua functions are numbered as they are made, since their addresses differ from run to run.
  [[nodiscard]] static std::uint64_t object_number(lua_State* lua, int index);
  /// Those made so far last; the numbers of later ones start afresh with each `protect`.
  void keep_object_numbers() { lasting_objects_ = objects_; }

  /// The object that the verbs work on.
  void* host = nullptr;
  /// Where a call first added to a frozen table; 0 if none has.
  int line_of_first_addition = 0;
  bool is_muted = false;  ///< `print` does nothing, as in a call that only checks another

 private:
  void record_failure() noexcept;
  [[noreturn]] void throw_failure(int status);
  [[noreturn]] void refuse_nearly_whole();
  void open_libraries();

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size) noexcept;
  static int check_budget(lua_State* lua);
  static int note_line(lua_State* lua);
  static int run_body(lua_State* lua);
  static int protected_call(lua_State* lua);

  std::string path_;
  std::string source_;
  LuaTokens tokens_{""};
  bool has_fractions_ = false;
  bool has_symbols_ = false;
  ChunkNames names_;
  std::vector<std::pair<double, int>> nearly_whole_;  // each with its line
  std::uint64_t objects_ = 0;
  std::uint64_t lasting_objects_ = 0;
  Budget* budget_ = nullptr;
  std::size_t heap_ = 0;
  std::size_t heap_granted_ = std::size_t{1} << 20U;
  lua_State* lua_;

  const std::function<void()>* body_ = nullptr;
  std::exception_ptr failure_;
  int failed_line_ = 0;
  std::optional<std::chrono::steady_clock::time_point> first_check_;  // within the running call
};

/// Pushes the table of one of Lua's libraries, or the globals if `library` is null.
void push_library(lua_State* lua, const char* library);
/// Pushes the string library as any text reaches it, whatever its global holds.
void push_methods_of_text(lua_State* lua);
/// `mode` is "k" for weak keys, and "v" for weak values.
void push_weak_table(lua_State* lua, const char* mode);
/// Copies all entries of the table at `from`, which counts from the bottom, into the table on top.
void copy_entries(lua_State* lua, int from);
/// The bytecode of the function on top.
[[nodiscard]] std::string dump_of_top(lua_State* lua);

/// Defines these globals, but for any whose name the file uses for something else. Each gets the `upvalue`,
/// if there is one.
void define_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions, void* upvalue = nullptr);
/// Puts `replacement` in the place of a function of `library`.
void replace_function(lua_State* lua, const char* library, const char* name, lua_CFunction replacement);
/// Within such a replacement, runs the function that it replaced on the stack as it stands.
inline int call_replaced(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

/// Why the global `name` does not exist, and what to write.
[[nodiscard]] std::string unknown_name_message(std::string_view name, const std::vector<std::string>& known);

/// What to write instead, for the usual slips behind a message of Lua's; may be empty.
[[nodiscard]] std::string hint_for(std::string_view message, std::string_view source_line);

}  // namespace grundy::detail
