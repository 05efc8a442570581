#include "input/lua/bytecode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include <grundy/error.hpp>

namespace grundy::detail {
namespace {

// From Lua 5.4's lopcodes.h and ldump.c, which do not change within a release series.
enum Opcode : std::uint8_t {
  op_move = 0,
  op_setupval = 10,
  op_gettabup = 11,
  op_settabup = 15,
  op_self = 20,
  op_addi = 21,
  op_addk = 22,
  op_subk = 23,
  op_mulk = 24,
  op_powk = 26,
  op_divk = 27,
  op_shri = 32,
  op_shli = 33,
  op_add = 34,
  op_sub = 35,
  op_mul = 36,
  op_pow = 38,
  op_div = 39,
  op_shl = 44,
  op_mmbin = 46,
  op_mmbink = 48,
};
constexpr std::array checked_opcodes{op_addi, op_addk, op_subk, op_mulk, op_powk, op_divk, op_shri,
                                     op_shli, op_add,  op_sub,  op_mul,  op_pow,  op_div,  op_shl};
constexpr std::size_t header_bytes = 32;
constexpr std::size_t most_direct_constants = 255;

class Rewriter {
 public:
  explicit Rewriter(std::string& dump) : dump_(dump) {}

  ChunkNames run() {
    if (!dump_.starts_with("\x1BLua\x54")) fail();
    skip(header_bytes);
    rewrite_function();
    if (at_ != dump_.size()) fail();
    return std::move(names_);
  }

 private:
  [[noreturn]] static void fail() {
    throw LimitError(LimitError::Cause::resource, "the installed Lua library is not Lua 5.4");
  }

  void skip(std::size_t bytes) {
    if (bytes > dump_.size() - at_) fail();
    at_ += bytes;
  }
  unsigned byte() { return skip(1), static_cast<unsigned char>(dump_[at_ - 1]); }
  std::size_t number() {
    for (std::size_t value = 0;;) {
      const unsigned next = byte();
      value = value << 7U | (next & 0x7FU);
      if (next >= 0x80) return value;
    }
  }
  std::string text() {
    const std::size_t length = std::max<std::size_t>(number(), 1) - 1;
    return skip(length), dump_.substr(at_ - length, length);
  }

  // Lua's compiler bounds the nesting of functions, and so this recursion.
  void rewrite_function() {  // NOLINT(misc-no-recursion)
    text(), number(), number(), skip(3);
    std::vector<std::uint32_t> code(number());
    const std::size_t code_at = at_;
    skip(code.size() * sizeof(std::uint32_t));
    std::memcpy(code.data(), &dump_[code_at], at_ - code_at);
    rewrite(code, constants());
    std::memcpy(&dump_[code_at], code.data(), code.size() * sizeof(std::uint32_t));
    skip(3 * number());
    for (std::size_t inner = number(); inner > 0; --inner) rewrite_function();
    skip(number());
    for (std::size_t lines = number(); lines > 0; --lines) number(), number();
    for (std::size_t locals = number(); locals > 0; --locals) text(), number(), number();
    for (std::size_t upvalues = number(); upvalues > 0; --upvalues) text();
  }

  std::vector<std::string> constants() {
    constexpr unsigned number_type = 3;
    constexpr unsigned string_type = 4;
    std::vector<std::string> strings(number());
    for (std::string& string : strings) {
      const unsigned type = byte() & 0xFU;
      if (type == number_type) skip(8);
      if (type == string_type) string = text();
    }
    return strings;
  }

  void rewrite(std::vector<std::uint32_t>& code, const std::vector<std::string>& strings) {
    // Past this count, names are loaded indirectly, so any string may be one.
    if (strings.size() > most_direct_constants) names_.read.insert(strings.begin(), strings.end());
    for (std::size_t i = 0; i < code.size(); ++i) {
      const std::uint32_t opcode = code[i] & 0x7FU;
      const std::uint32_t a = code[i] >> 7U & 0xFFU;
      const bool constant_c = (code[i] >> 15U & 1U) != 0;
      if (opcode == op_gettabup || (opcode == op_self && constant_c))
        names_.read.insert(strings.at(code[i] >> 24U));
      if (opcode == op_settabup) names_.assigned.insert(strings.at(code[i] >> 16U & 0xFFU));
      names_.assigns_upvalues |= opcode == op_setupval;
      if (std::ranges::count(checked_opcodes, opcode) == 0) continue;
      if (const std::uint32_t next = code.at(i + 1) & 0x7FU; next < op_mmbin || next > op_mmbink) fail();
      code[i] = op_move | a << 7U | a << 16U;  // The metamethod's result goes to this instruction's register.
    }
  }

  std::string& dump_;
  std::size_t at_ = 0;
  ChunkNames names_;
};

}  // namespace

ChunkNames route_arithmetic_through_metamethods(std::string& dump) { return Rewriter(dump).run(); }

}  // namespace grundy::detail
