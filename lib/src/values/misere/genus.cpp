#include "values/misere/genus.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy {
namespace detail::misere {
namespace {

using Kind = Genus::Kind;

bool plays_like_nim(Kind kind) { return kind == Kind::nim_heap || kind == Kind::tame; }

/// A position of Nim is fickle if no heap is larger than 1, and otherwise firm.
Genus genus_in_nim(std::uint64_t grundy, bool is_fickle, Kind kind) {
  Genus genus{.grundy = grundy, .digits = {grundy, grundy ^ 2U}, .kind = kind};
  if (is_fickle) genus.digits = {grundy ^ 1U, grundy ^ 2U, grundy};
  return genus;
}

std::string exponent_of(const Genus& genus) {
  std::vector<std::string> shown;
  for (const std::uint64_t digit :
       std::span(genus.digits).first(genus.kind == Kind::wild ? genus.digits.size() : 1))
    shown.push_back(std::to_string(digit));
  const std::string run = joined(shown, "");
  return run.size() == shown.size() ? run : "(" + joined(shown, ",") + ")";
}

}  // namespace

Genus Genera::genus(Form game) {
  if (is_heap(game)) return genus_in_nim(game, game < 2, Kind::nim_heap);
  while (first_stored + entries_.size() <= game) entries_.push_back(entry_of(first_stored + entries_.size()));
  return entries_[game - first_stored].genus;
}

Genus Genera::genus_of_sum(std::span<const Form> games) {
  std::uint64_t grundy = 0;
  bool is_fickle = true;
  bool all_tame = true;
  for (const Form game : games) {
    const Genus part = genus(game);
    grundy ^= part.grundy;
    is_fickle &= part.grundy != part.digits.front();
    all_tame &= is_always_tame(game);
  }
  // Nim-heaps are prime, so a sum of two games other than 0 and *1 is none.
  if (all_tame && std::ranges::count_if(games, [](Form game) { return game > 1; }) > 1)
    return genus_in_nim(grundy, is_fickle, Kind::tame);
  Form sum = 0;
  for (const Form game : games) sum = forms_.add(sum, game);
  return genus(sum);
}

Genera::Entry Genera::entry_of(Form game) const {
  const FormList options = forms_.options(game);
  const Kind kind = classify(game);
  return {{.grundy = forms_.grundy(game), .digits = digits_from(options), .kind = kind},
          kind == Kind::tame &&
              std::ranges::all_of(options, [&](Form option) { return is_always_tame(option); })};
}

Kind Genera::kind_of(Form game) const {
  return is_heap(game) ? Kind::nim_heap : entries_[game - first_stored].genus.kind;
}

bool Genera::is_always_tame(Form game) const {
  return is_heap(game) || entries_[game - first_stored].is_always_tame;
}

std::uint64_t Genera::digit(Form game, std::size_t index) const {
  if (!is_heap(game)) return entries_[game - first_stored].genus.digit(index);
  return index == 0 ? forms_.misere_grundy(game) : game ^ (index % 2 * 2);
}

/// From G and k heaps of 2 one moves in G, or takes a heap of 2 to 0 or to 1.
std::vector<std::uint64_t> Genera::digits_from(const FormList& options) const {
  std::size_t settled = 3;  // By then the digits of every option have begun to alternate.
  for (const Form option : options) {
    if (!is_heap(option)) settled = std::max(settled, entries_[option - first_stored].genus.digits.size());
  }
  std::vector<std::uint64_t> digits;
  const auto ends_in_repeat = [&] { return digits.size() > 2 && digits.back() == digits[digits.size() - 3]; };
  std::vector<std::uint64_t> values;
  while (digits.size() <= settled || !ends_in_repeat()) {
    values.clear();
    if (!digits.empty()) values = {digits.back(), digits.back() ^ 1U};
    for (const Form option : options) values.push_back(digit(option, digits.size()));
    digits.push_back(least_missing(values));
    forms_.budget().tick(values.size() / 2);
  }
  while (ends_in_repeat()) digits.pop_back();
  return digits;
}

/// A game is tame or restive if its tame options alone give it a pair of values of that kind, and each other
/// option can be answered. Adding *1 changes neither.
Kind Genera::classify(Form game) const {
  if (const Form even = forms_.even_part(game); even != game) return kind_of(even);
  const std::uint64_t normal = forms_.grundy(game);
  const std::uint64_t misere = forms_.misere_grundy(game);
  if (normal > 1 && normal != misere) return Kind::wild;
  const Kind kind = normal == misere || misere < 2 ? Kind::tame : Kind::restive;
  std::vector<std::uint64_t> normal_values;
  std::vector<std::uint64_t> misere_values;
  for (const Form option : forms_.options(game)) {
    if (plays_like_nim(kind_of(option))) {
      normal_values.push_back(forms_.grundy(option));
      misere_values.push_back(forms_.misere_grundy(option));
    } else if (!can_be_answered(game, option, kind)) {
      return Kind::wild;
    }
  }
  return least_missing(normal_values) == normal && least_missing(misere_values) == misere ? kind : Kind::wild;
}

/// Whether some reply restores the Grundy value of `game`, and some its misère value. A reply must be tame;
/// in a restive game it may be restive, but its other value must be 0, 1, or within 1 of the misère value.
bool Genera::can_be_answered(Form game, Form option, Kind kind) const {
  const std::uint64_t misere = forms_.misere_grundy(game);
  const auto is_harmless = [&](std::uint64_t value) {
    return kind == Kind::tame || value < 2 || (value ^ misere) < 2;
  };
  bool restores_normal = false;
  bool restores_misere = false;
  for (const Form reply : forms_.options(option)) {
    if (!plays_like_nim(kind_of(reply)) && kind_of(reply) != kind) continue;
    restores_normal |=
        forms_.grundy(reply) == forms_.grundy(game) && is_harmless(forms_.misere_grundy(reply));
    restores_misere |= forms_.misere_grundy(reply) == misere && is_harmless(forms_.grundy(reply));
  }
  return restores_normal && restores_misere;
}

}  // namespace detail::misere

std::uint64_t Genus::digit(std::size_t heaps_of_two) const {
  const std::size_t count = digits.size();
  return digits.at(heaps_of_two < count ? heaps_of_two : count - 2 + (heaps_of_two - count) % 2);
}

std::string Genus::text() const {
  return std::to_string(grundy) + (kind == Kind::nim_heap ? "" : "^" + detail::misere::exponent_of(*this));
}

std::string Genus::latex() const {
  return std::to_string(grundy) +
         (kind == Kind::nim_heap ? "" : "^{" + detail::misere::exponent_of(*this) + "}");
}

}  // namespace grundy
