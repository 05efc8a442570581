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
  op_modk = 25,
  op_powk = 26,
  op_divk = 27,
  op_idivk = 28,
  op_shri = 32,
  op_shli = 33,
  op_add = 34,
  op_sub = 35,
  op_mul = 36,
  op_mod = 37,
  op_pow = 38,
  op_div = 39,
  op_idiv = 40,
  op_shl = 44,
  op_shr = 45,
  op_mmbin = 46,
  op_mmbink = 48,
  op_unm = 49,
  op_len = 52,
};
constexpr std::array checked_opcodes{op_addi,  op_addk, op_subk, op_mulk, op_modk, op_powk, op_divk,
                                     op_idivk, op_shri, op_shli, op_add,  op_sub,  op_mul,  op_mod,
                                     op_pow,   op_div,  op_idiv, op_shl,  op_shr};
constexpr std::uint32_t negation_event = 18;  // TM_UNM, from ltm.h
constexpr std::uint32_t signed_c_offset = 127;
constexpr std::size_t header_bytes = 32;
constexpr std::size_t most_direct_constants = 255;

struct Instruction {
  std::uint32_t bits;

  static Instruction make(Opcode opcode, std::uint32_t a, std::uint32_t b, std::uint32_t c = 0) {
    return {opcode | a << 7U | b << 16U | c << 24U};
  }
  /// Does nothing, but tells the metamethod's instruction that follows it where the result goes.
  static Instruction result_in(std::uint32_t a) { return make(op_move, a, a); }

  [[nodiscard]] std::uint32_t opcode() const { return bits & 0x7FU; }
  [[nodiscard]] std::uint32_t a() const { return bits >> 7U & 0xFFU; }
  [[nodiscard]] std::uint32_t b() const { return bits >> 16U & 0xFFU; }
  [[nodiscard]] std::uint32_t c() const { return bits >> 24U; }
  [[nodiscard]] bool c_is_constant() const { return (bits >> 15U & 1U) != 0; }
};

struct ChunkConstant {
  std::string text;
  bool is_positive_integer = false;
};

class Rewriter {
 public:
  Rewriter(std::string& dump, bool has_large_floats) : dump_(dump), has_large_floats_(has_large_floats) {}

  ChunkNames run() {
    if (!dump_.starts_with("\x1BLua\x54")) fail();
    skip(header_bytes);
    rewrite_function(true);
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
  unsigned byte() {
    skip(1);
    return static_cast<unsigned char>(dump_[at_ - 1]);
  }
  std::size_t number() {
    for (std::size_t value = 0;;) {
      const unsigned next = byte();
      value = value << 7U | (next & 0x7FU);
      if (next >= 0x80) return value;
    }
  }
  std::string text() {
    const std::size_t length = std::max<std::size_t>(number(), 1) - 1;
    skip(length);
    return dump_.substr(at_ - length, length);
  }
  void skip_numbers(std::size_t count) {
    for (; count > 0; --count) number();
  }

  // Lua's compiler bounds the nesting of functions, and so this recursion.
  void rewrite_function(bool is_outermost) {  // NOLINT(misc-no-recursion)
    text();                                   // the source's name
    skip_numbers(2);                          // the first line and the last
    skip(3);                                  // the counts of parameters and registers
    std::vector<Instruction> code(number());
    const std::size_t code_at = at_;
    const std::size_t code_bytes = code.size() * sizeof(Instruction);
    skip(code_bytes);
    std::memcpy(code.data(), &dump_[code_at], code_bytes);
    const std::vector<ChunkConstant> constants = read_constants();
    note_names(code, constants);
    rewrite(code, constants);
    std::memcpy(&dump_[code_at], code.data(), code_bytes);
    skip(3 * number());  // upvalues
    for (std::size_t inner = number(); inner > 0; --inner) rewrite_function(false);
    skip(number());              // lines, as differences
    skip_numbers(2 * number());  // lines, in full
    for (std::size_t locals = number(); locals > 0; --locals) {
      const std::string name = text();
      if (is_outermost) names_.outer_locals.insert(name);
      skip_numbers(2);  // its scope
    }
    for (std::size_t upvalues = number(); upvalues > 0; --upvalues) text();
  }

  std::vector<ChunkConstant> read_constants() {
    constexpr unsigned number_type = 3;  // with no variant bits, an integer
    constexpr unsigned string_type = 4;
    std::vector<ChunkConstant> constants(number());
    for (ChunkConstant& constant : constants) {
      const unsigned tag = byte();
      if ((tag & 0xFU) == string_type) constant.text = text();
      if ((tag & 0xFU) != number_type) continue;
      std::int64_t value = 0;
      skip(sizeof value);
      std::memcpy(&value, &dump_[at_ - sizeof value], sizeof value);
      constant.is_positive_integer = tag == number_type && value > 0 && value < std::int64_t{1} << 53U;
    }
    return constants;
  }

  void note_names(const std::vector<Instruction>& code, const std::vector<ChunkConstant>& constants) {
    // Past this count, names are loaded indirectly, so any string may be one.
    if (constants.size() > most_direct_constants) {
      for (const ChunkConstant& constant : constants) names_.read.insert(constant.text);
    }
    for (const Instruction instruction : code) {
      const std::uint32_t opcode = instruction.opcode();
      if (opcode == op_gettabup || (opcode == op_self && instruction.c_is_constant()))
        names_.read.insert(constants.at(instruction.c()).text);
      if (opcode == op_settabup) names_.assigned.insert(constants.at(instruction.b()).text);
      names_.assigns_upvalues |= opcode == op_setupval;
    }
  }

  /// n % 2, n // 2 and n >> 1 cannot go wrong, and so keep their speed.
  [[nodiscard]] bool needs_check(Instruction instruction, const std::vector<ChunkConstant>& constants) const {
    const std::uint32_t opcode = instruction.opcode();
    if (opcode == op_modk || opcode == op_idivk)
      return has_large_floats_ || !constants.at(instruction.c()).is_positive_integer;
    if (opcode == op_shri) return instruction.c() < signed_c_offset;  // a shift to the left
    return std::ranges::count(checked_opcodes, opcode) > 0;
  }

  void rewrite(std::vector<Instruction>& code, const std::vector<ChunkConstant>& constants) const {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].opcode() == op_unm) {
        // A negation has no instruction for its metamethod, so the source has made room: -#n.
        if (i == 0 || code[i - 1].opcode() != op_len) fail();
        const std::uint32_t operand = code[i - 1].b();
        code[i - 1] = Instruction::result_in(code[i].a());
        code[i] = Instruction::make(op_mmbin, operand, operand, negation_event);
      } else if (needs_check(code[i], constants)) {
        if (const std::uint32_t next = code.at(i + 1).opcode(); next < op_mmbin || next > op_mmbink) fail();
        code[i] = Instruction::result_in(code[i].a());
      }
    }
  }

  std::string& dump_;
  bool has_large_floats_;
  std::size_t at_ = 0;
  ChunkNames names_;
};

}  // namespace

ChunkNames route_arithmetic_through_metamethods(std::string& dump, bool has_large_floats) {
  return Rewriter(dump, has_large_floats).run();
}

}  // namespace grundy::detail
