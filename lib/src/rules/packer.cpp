#include <algorithm>
#include <array>

#include <grundy/detail/packer.hpp>

#include "core/buffer.hpp"
#include "core/id_table.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

// A key is either `pooled` plus an index, or a count in the low bits below fields of equal width.
constexpr Key pooled = Key{1} << 63U;
constexpr unsigned count_bits = 5;
constexpr std::size_t most_inline = (1U << count_bits) - 1;
constexpr auto field_widths = [] {
  std::array<unsigned, most_inline + 1> widths{};
  for (unsigned count = 1; count <= most_inline; ++count) widths[count] = (63 - count_bits) / count;
  return widths;
}();

}  // namespace

/// Lists stored end to end, seven bits to a byte.
class Packer::Pool {
 public:
  Pool() { starts_.push_back(0); }

  IdTable::Id intern(std::span<const std::int64_t> fields) {
    constexpr std::size_t longest_field = 10;
    if (scratch_.size() < fields.size() * longest_field) scratch_.resize(fields.size() * longest_field);
    char* out = scratch_.data();
    for (const std::int64_t field : fields) {
      auto bits = static_cast<std::uint64_t>(field);
      for (; bits >= 0x80; bits >>= 7U) *out++ = static_cast<char>(bits | 0x80U);
      *out++ = static_cast<char>(bits);
    }
    const std::string_view bytes(scratch_.data(), out);
    const auto store = [&] {
      bytes_.append(bytes.data(), bytes.size());
      starts_.push_back(bytes_.size());
    };
    return ids_.intern(
        hash_text(bytes), [&](IdTable::Id id) { return stored(id) == bytes; }, store,
        [&](IdTable::Id id) { return hash_text(stored(id)); });
  }

  void read(IdTable::Id id, Fields& fields) const {
    fields.clear();
    fields.reserve(stored(id).size());
    std::uint64_t bits = 0;
    unsigned shift = 0;
    for (const char stored_byte : stored(id)) {
      const auto byte = static_cast<unsigned char>(stored_byte);
      bits |= std::uint64_t{byte & 0x7FU} << shift;
      shift += 7;
      if (byte < 0x80) {
        fields.push_back(static_cast<std::int64_t>(bits));
        bits = shift = 0;
      }
    }
  }

 private:
  [[nodiscard]] std::string_view stored(IdTable::Id id) const {
    return {bytes_.data() + starts_[id], bytes_.data() + starts_[id + 1]};
  }

  Buffer<char> bytes_;
  Buffer<std::uint64_t> starts_;
  IdTable ids_;
  std::vector<char> scratch_;
};

Packer::Packer() : pool_(std::make_unique<Pool>()) {}
Packer::~Packer() = default;

Key Packer::pack(std::span<const std::int64_t> fields) {
  if (fields.size() <= most_inline) {
    const unsigned width = field_widths[fields.size()];
    Key key = 0;
    std::uint64_t all_bits = 0;
    for (const std::int64_t field : fields) {
      key = key << width | static_cast<std::uint64_t>(field);
      all_bits |= static_cast<std::uint64_t>(field);
    }
    if (all_bits >> width == 0) return key << count_bits | fields.size();
  }
  if (pool_closed_) throw Unshared{};
  long_fields_ += fields.size();
  return pooled | pool_->intern(fields);
}

void Packer::unpack(Key key, Fields& fields) const {
  if ((key & pooled) != 0) {
    if (pool_closed_) throw Unshared{};
    pool_->read(static_cast<IdTable::Id>(key), fields);
    return;
  }
  fields.resize(key & most_inline);
  const unsigned width = field_widths[fields.size()];
  key >>= count_bits;
  for (std::size_t i = fields.size(); i-- > 0; key >>= width) {
    fields[i] = static_cast<std::int64_t>(key & ((Key{1} << width) - 1));
  }
}

std::string print_fields(std::span<const std::int64_t> fields) {
  std::string text;
  for (const std::int64_t field : fields) text.append(text.empty() ? "" : ",").append(std::to_string(field));
  return text;
}

Fields parse_fields(std::string_view text) { return parse_integers(text, "a field"); }

}  // namespace grundy::detail
