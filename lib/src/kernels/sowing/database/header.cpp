#include "kernels/sowing/database/header.hpp"

#include <numeric>

#include <zlib.h>

#include "core/text.hpp"
#include "kernels/sowing/layer.hpp"

namespace grundy::detail::database {
namespace {

constexpr std::string_view magic = "GRUNDYDB";
constexpr std::uint32_t format_version = 1;
constexpr std::string_view ranking_name = "rows-colex";

template <class Number>
void put(std::string& bytes, Number number) {
  for (std::size_t i = 0; i < sizeof number; ++i) bytes += static_cast<char>(number >> (8 * i) & 0xFFU);
}

void put_text(std::string& bytes, std::string_view text) {
  put(bytes, static_cast<std::uint32_t>(text.size()));
  bytes += text;
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw Damaged("its header is cut short");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  template <class Number>
  Number number() {
    const std::string_view bytes = take(sizeof(Number));
    Number number = 0;
    for (std::size_t i = 0; i < sizeof number; ++i)
      number |= Number{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return number;
  }
  std::string_view text() { return take(number<std::uint32_t>()); }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  std::string_view rest_;
};

void expect(bool sound) {
  if (!sound) throw Damaged("its header contradicts itself");
}

}  // namespace

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Header Header::blank(std::string game, int holes, int seeds) {
  Header header{std::move(game), holes, seeds};
  header.histogram.resize(2 * static_cast<std::size_t>(seeds) + 1);
  header.blocks.resize(sowing::blocks_in(header.positions()));
  return header;
}

std::uint64_t Header::positions() const { return sowing::ways_to_share(seeds, 2 * holes); }

std::string Header::bytes() const {
  std::string body;
  put_text(body, game);
  put_text(body, ranking_name);
  for (const int number : {holes, seeds, static_cast<int>(sowing::block_size)})
    put(body, static_cast<std::uint32_t>(number));
  put(body, positions());
  for (const std::uint64_t count : histogram) put(body, count);
  for (const Block& block : blocks) {
    put(body, block.bytes);
    put(body, block.checksum);
  }

  std::string all(magic);
  put(all, format_version);
  put(all, std::uint64_t{start_size + body.size() + sizeof(std::uint32_t)});
  all += body;
  put(all, checksum_of(all));
  return all;
}

std::uint64_t Header::size_in(std::string_view start) {
  Reader reader(start);
  if (reader.take(magic.size()) != magic) throw Damaged("it does not begin as a layer does");
  if (const auto version = reader.number<std::uint32_t>(); version != format_version) {
    throw Damaged(
        fmt::format("it says format version {}, and this release reads version {}", version, format_version));
  }
  return reader.number<std::uint64_t>();
}

Header Header::parse(std::string_view bytes) {
  constexpr std::size_t checksum_size = sizeof(std::uint32_t);
  if (size_in(bytes) != bytes.size()) throw Damaged("its header is cut short");
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
  if (Reader(bytes.substr(checked.size())).number<std::uint32_t>() != checksum_of(checked))
    throw Damaged("the checksum of its header is wrong");

  Reader reader(checked);
  reader.take(start_size);
  const std::string_view game = reader.text();
  if (const std::string_view ranking = reader.text(); ranking != ranking_name)
    throw Damaged(fmt::format("its ranking '{}' is unknown", shortened(ranking)));
  const auto holes = reader.number<std::uint32_t>();
  const auto seeds = reader.number<std::uint32_t>();
  expect(holes >= 1 && holes <= sowing::most_holes && seeds <= sowing::most_seeds);
  expect(reader.number<std::uint32_t>() == sowing::block_size);
  const auto positions = reader.number<std::uint64_t>();
  expect(positions == sowing::ways_to_share(static_cast<int>(seeds), static_cast<int>(2 * holes)));
  expect(reader.left() == 8 * (2 * seeds + 1 + sowing::blocks_in(positions)));

  Header header = blank(std::string(game), static_cast<int>(holes), static_cast<int>(seeds));
  for (std::uint64_t& count : header.histogram) count = reader.number<std::uint64_t>();
  expect(std::ranges::max(header.histogram) <= positions &&
         std::accumulate(header.histogram.begin(), header.histogram.end(), std::uint64_t{0}) == positions);
  for (Block& block : header.blocks) {
    block.bytes = reader.number<std::uint32_t>();
    block.checksum = reader.number<std::uint32_t>();
    expect(block.bytes <= 2 * sowing::block_size);
  }
  return header;
}

}  // namespace grundy::detail::database
