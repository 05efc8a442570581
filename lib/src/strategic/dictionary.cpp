#include "strategic/dictionary.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace grundy::detail {
namespace {

__extension__ using SignedWord = __int128;
__extension__ using WrappingWord = unsigned __int128;

constexpr unsigned half_word_bits = 64;
/// Words stay below two to this power.
constexpr int usable_word_bits = 124;

double roughly(SignedWord word) {
  // With a signed low half, the two terms never cancel.
  const auto low = static_cast<std::int64_t>(word);
  const auto high = static_cast<std::int64_t>((word - low) >> half_word_bits);
  return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
}

BigInt big_of_word(SignedWord word) {
  const auto size = static_cast<WrappingWord>(word < 0 ? -word : word);
  BigInt big;
  mpz_import(big.backend().data(), 1, 1, sizeof size, 0, 0, &size);
  return word < 0 ? -big : big;
}

SignedWord word_of_big(const BigInt& big) {
  SignedWord size = 0;
  mpz_export(&size, nullptr, 1, sizeof size, 0, 0, big.backend().data());
  return big.sign() < 0 ? -size : size;
}

int twos_in(SignedWord word) {
  const auto low = static_cast<std::uint64_t>(word);
  return low != 0
             ? std::countr_zero(low)
             : int{half_word_bits} + std::countr_zero(static_cast<std::uint64_t>(word >> half_word_bits));
}

/// Modulo 2^128, by Newton's iteration, which doubles the right bits from three.
WrappingWord inverse_of_odd(WrappingWord odd) {
  const auto low = static_cast<std::uint64_t>(odd);
  std::uint64_t inverse = low;
  for (int step = 0; step < 5; ++step) inverse *= 2 - low * inverse;
  return inverse * (2 - odd * inverse);
}

}  // namespace

Dictionary::Dictionary(std::size_t rows, std::size_t columns, std::vector<BigInt> entries)
    : basic_(rows), cobasic_(columns) {
  std::iota(cobasic_.begin() + 1, cobasic_.end(), 0);
  std::iota(basic_.begin() + 1, basic_.end(), columns - 1);
  entries.emplace_back(1);
  store(std::move(entries));
}

BigInt Dictionary::entry(std::size_t index) const {
  return is_in_words() ? big_of_word(words_[index]) : big_[index];
}

std::vector<BigInt> Dictionary::entries() const {
  if (!is_in_words()) return big_;
  std::vector<BigInt> all(words_.size());
  std::ranges::transform(words_, all.begin(), big_of_word);
  return all;
}

void Dictionary::store(std::vector<BigInt> entries) {
  constexpr std::size_t most_rough_bits = 500;
  const auto bits = [](const BigInt& big) { return mpz_sizeinbase(big.backend().data(), 2); };
  if (std::ranges::all_of(entries, [&](const BigInt& big) { return bits(big) <= usable_word_bits; })) {
    big_.clear();
    words_.resize(entries.size());
    std::ranges::transform(entries, words_.begin(), word_of_big);
    round_words();
    return;
  }
  big_ = std::move(entries);
  rough_.resize(big_.size());
  std::ranges::transform(big_, rough_.begin(), [&](const BigInt& big) {
    return bits(big) <= most_rough_bits ? mpz_get_d(big.backend().data())
                                        : std::numeric_limits<double>::quiet_NaN();
  });
}

void Dictionary::round_words() {
  rough_.resize(words_.size());
  double largest = 0;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    const double rough = roughly(words_[index]);
    rough_[index] = rough;
    largest = std::max(largest, std::abs(rough));
  }
  largest_ = largest;
}

int Dictionary::close_minor_sign(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
  // The products agree in their first 40 bits, so the difference of moderate ones survives wrapping.
  if (is_in_words() && std::abs(rough_[a] * rough_[b]) < 0x1p160) {
    const auto word = [&](std::size_t index) { return static_cast<WrappingWord>(words_[index]); };
    const auto difference = static_cast<SignedWord>(word(a) * word(b) - word(c) * word(d));
    return static_cast<int>(difference > 0) - static_cast<int>(difference < 0);
  }
  return (entry(a) * entry(b) - entry(c) * entry(d)).sign();
}

void Dictionary::assign_pivoted(const Dictionary& from, std::size_t row, std::size_t column) {
  basic_ = from.basic_;
  cobasic_ = from.cobasic_;
  std::swap(basic_[row], cobasic_[column]);
  if (!from.is_in_words() || !pivot_in_words(from, row, column)) pivot_in_big(from, row, column);
}

// Every division is exact, so it is a product with an inverse modulo 2^128, and the dividend may wrap as long
// as the quotient does not.
bool Dictionary::pivot_in_words(const Dictionary& from, std::size_t row, std::size_t column) {
  const std::size_t width = columns();
  const std::size_t height = rows();
  double row_size = 0;
  double column_size = 0;
  for (std::size_t j = 0; j < width; ++j)
    row_size = std::max(row_size, std::abs(from.rough_[row * width + j]));
  for (std::size_t i = 0; i < height; ++i)
    column_size = std::max(column_size, std::abs(from.rough_[i * width + column]));
  const double dividend =
      from.largest_ * std::abs(from.rough_[row * width + column]) + row_size * column_size;
  const Word determinant = from.words_.back();
  const int twos = twos_in(determinant);
  if (dividend >= std::ldexp(std::abs(from.rough_.back()), usable_word_bits - twos)) return false;

  big_.clear();
  words_.resize(from.words_.size());
  const WrappingWord inverse = inverse_of_odd(static_cast<WrappingWord>(determinant >> twos));
  const Word* const pivot_row = &from.words_[row * width];
  const WrappingWord own = static_cast<WrappingWord>(pivot_row[column]) * inverse;
  for (std::size_t i = 0; i < height; ++i) {
    const Word* const before = &from.words_[i * width];
    Word* const after = &words_[i * width];
    if (i == row) {
      std::copy_n(before, width, after);
      after[column] = determinant;
      continue;
    }
    const WrappingWord other = static_cast<WrappingWord>(before[column]) * inverse;
    for (std::size_t j = 0; j < width; ++j) {
      after[j] = static_cast<Word>(static_cast<WrappingWord>(before[j]) * own -
                                   static_cast<WrappingWord>(pivot_row[j]) * other) >>
                 twos;
    }
    after[column] = -before[column];
  }
  words_.back() = pivot_row[column];
  round_words();
  return true;
}

void Dictionary::pivot_in_big(const Dictionary& from, std::size_t row, std::size_t column) {
  const std::size_t width = columns();
  std::vector<BigInt> all = from.entries();
  const auto raw = [&](std::size_t i, std::size_t j) { return all[i * width + j].backend().data(); };
  for (std::size_t i = 0; i < rows(); ++i) {
    if (i == row) continue;
    for (std::size_t j = 0; j < width; ++j) {
      if (j == column) continue;
      mpz_mul(raw(i, j), raw(i, j), raw(row, column));
      mpz_submul(raw(i, j), raw(i, column), raw(row, j));
      mpz_divexact(raw(i, j), raw(i, j), all.back().backend().data());
    }
    mpz_neg(raw(i, column), raw(i, column));
  }
  std::swap(all[row * width + column], all.back());
  store(std::move(all));
}

void Dictionary::assign_part(const Dictionary& from, Indices kept_rows, Indices kept_columns) {
  basic_.clear();
  cobasic_.clear();
  for (const std::size_t row : kept_rows) basic_.push_back(from.basic_[row]);
  for (const std::size_t column : kept_columns) cobasic_.push_back(from.cobasic_[column]);
  const auto select = [&](const auto& source, auto& target) {
    target.clear();
    for (const std::size_t row : kept_rows) {
      for (const std::size_t column : kept_columns) target.push_back(source[row * from.columns() + column]);
    }
    target.push_back(source.back());
  };
  if (from.is_in_words()) {
    big_.clear();
    select(from.words_, words_);
    round_words();
  } else {
    std::vector<BigInt> part;
    select(from.big_, part);
    store(std::move(part));
  }
}

void Dictionary::minimise_rows(Indices summed) {
  const auto add_up = [&](auto& all) {
    for (std::size_t column = 0; column < columns(); ++column) {
      all[column] = 0;
      for (const std::size_t row : summed) all[column] -= all[row * columns() + column];
    }
  };
  if (is_in_words() && largest_ * static_cast<double>(summed.size()) < std::ldexp(1, usable_word_bits)) {
    add_up(words_);
    round_words();
  } else {
    std::vector<BigInt> all = entries();
    add_up(all);
    store(std::move(all));
  }
}

void Dictionary::minimise_cobasis() {
  const auto fill = [&](auto& all) {
    all.front() = 0;
    std::fill_n(all.begin() + 1, columns() - 1, all.back());
  };
  fill(rough_);
  if (is_in_words()) {
    fill(words_);
  } else {
    fill(big_);
  }
}

}  // namespace grundy::detail
