#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/detail/packer.hpp>

namespace grundy::detail {

/// The fields of one position of a rules file: integers, strings and lists of integers.
struct Record {
  enum class Type : std::uint8_t { integer, string, list };
  struct Field {
    Type type;
    std::size_t length;
    friend auto operator<=>(const Field&, const Field&) = default;
  };

  std::vector<Field> shape;
  Fields items;  ///< of all fields, end to end

  void clear() {
    shape.clear();
    items.clear();
  }
  void add_string(std::string_view text);

  /// Calls `visit(type, items)` for each field.
  template <class Visit>
  void each_field(const Visit& visit) const {
    for (std::size_t at = 0; const auto [type, length] : shape) {
      visit(type, std::span(items).subspan(at, length));
      at += length;
    }
  }
};

struct TypedPosition {
  std::vector<Record> parts;
  std::vector<std::string> bare_words;  ///< the fields that were taken as text without having quotes
  bool had_parentheses = false;         ///< around the whole; they were left out
};

/// Reads `17,16`, `T.TFF` or `[5,6,2],0`, or several of those with + between them.
[[nodiscard]] TypedPosition parse_records(std::string_view text);
[[nodiscard]] std::string print_record(const Record& record);
[[nodiscard]] std::string string_of(std::span<const std::int64_t> letters);

/// Keys for records, and for sums of records. Shapes are numbered, so that a small record fits its key.
class RecordCodec {
 public:
  explicit RecordCodec(Packer& packer) : packer_(&packer) {}

  [[nodiscard]] Key encode(const Record& record);
  void decode(Key key, Record& record) const;

  /// One part is its own sum.
  [[nodiscard]] Key join(std::span<const Key> parts);
  void parts_of(Key key, std::vector<Key>& parts);

 private:
  using Shape = std::vector<Record::Field>;
  static constexpr std::int64_t sum_mark = 0;

  Packer* packer_;
  std::vector<Shape> shapes_{{}};
  std::map<Shape, std::size_t> shape_numbers_;
  std::size_t last_shape_ = 0;
  Fields scratch_;
};

}  // namespace grundy::detail
