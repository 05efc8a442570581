#include "kernels/sowing/database/layer_file.hpp"

#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "kernels/sowing/database/compression.hpp"
#include "kernels/sowing/teams.hpp"

namespace grundy::detail::database {

using sowing::Score;

namespace {

class LayerWriter {
 public:
  LayerWriter(std::string path, Header header, Team& team)
      : path_(std::move(path)),
        draft_(path_ + std::string(draft_ending)),
        header_(std::move(header)),
        team_(team) {}

  void write(const sowing::Share& share, const std::function<void()>& check_limits) {
    const Finally tidy([&] {
      if (team_.rank() == 0) unlink(draft_.c_str());
    });
    if (team_.rank() == 0) {
      unlink(draft_.c_str());  // A new file, in case a process of a killed build still writes to the old one.
      open_draft(O_CREAT | O_EXCL);
    }
    sowing::meet(team_);
    if (team_.rank() != 0) open_draft(0);
    end_ = header_.bytes().size();
    for (std::uint64_t first = 0; first < header_.blocks.size(); first += blocks_per_round * team_.size()) {
      write_round(share, first);
      check_limits();
    }
    if (team_.rank() != 0) sync();
    const std::vector<Team::Batch> histograms = sowing::pooled(team_, header_.histogram);
    if (team_.rank() == 0) finish(histograms);
    sowing::meet(team_);
  }

 private:
  static constexpr std::uint64_t blocks_per_round = 8;

  [[noreturn]] void fail() const {
    throw LimitError(
        LimitError::Cause::resource,
        fmt::format("cannot write {}: {}; the finished layers are kept, and the same command goes on "
                    "from them",
                    path_, system_message()));
  }

  void open_draft(int flags) {
    constexpr mode_t everyone = 0666;
    file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CLOEXEC | flags, everyone));
    if (file_.number() < 0) fail();
  }

  void write_at(std::uint64_t start, std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count =
          pwrite(file_.number(), &bytes[done], bytes.size() - done, static_cast<off_t>(start + done));
      if (count < 0 && errno != EINTR) fail();
      done += std::max<ssize_t>(count, 0);
    }
  }

  void sync() const {
    if (fsync(file_.number()) != 0) fail();
  }

  std::string pack(const sowing::Share& share, std::uint64_t block) {
    std::vector<Score> scores(sowing::length_of(block, header_.positions()));
    share.read(block, scores);
    for (const Score score : scores) ++header_.histogram[score + header_.seeds];
    return compressed(std::as_bytes(std::span(scores)));
  }

  /// A block starts where the one before it ends, so the members share their sizes before they write.
  void write_round(const sowing::Share& share, std::uint64_t first) {
    const std::uint64_t end =
        std::min<std::uint64_t>(first + blocks_per_round * team_.size(), header_.blocks.size());
    std::vector<std::string> own;
    Team::Batch entries;
    for (std::uint64_t block = first + team_.rank(); block < end; block += team_.size()) {
      const std::string& bytes = own.emplace_back(pack(share, block));
      entries.insert(entries.end(), {bytes.size(), checksum_of(bytes)});
    }
    const std::vector<Team::Batch> all = sowing::pooled(team_, entries);
    for (std::uint64_t block = first; block < end; ++block) {
      const std::uint64_t member = block % team_.size();
      const std::uint64_t turn = (block - first) / team_.size();
      header_.blocks[block] = {static_cast<std::uint32_t>(all[member][2 * turn]),
                               static_cast<std::uint32_t>(all[member][2 * turn + 1])};
      if (member == team_.rank()) write_at(end_, own[turn]);
      end_ += header_.blocks[block].bytes;
    }
  }

  void finish(const std::vector<Team::Batch>& histograms) {
    for (std::size_t member = 1; member < histograms.size(); ++member)
      std::ranges::transform(header_.histogram, histograms[member], header_.histogram.begin(), std::plus());
    write_at(0, header_.bytes());
    sync();
    if (rename(draft_.c_str(), path_.c_str()) != 0 || !sync_folder_of(path_)) fail();
  }

  std::string path_;
  std::string draft_;
  Header header_;
  Team& team_;
  Descriptor file_;
  std::uint64_t end_ = 0;
};

}  // namespace

void write_layer(const std::string& path, Header header, const sowing::Share& share, Team& team,
                 const std::function<void()>& check_limits) {
  LayerWriter(path, std::move(header), team).write(share, check_limits);
}

LayerFile::LayerFile(std::string path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat facts{};
  if (file_.number() < 0 || fstat(file_.number(), &facts) != 0)
    refuse("cannot read {}: {}", path_, system_message());
  const auto size = static_cast<std::uint64_t>(facts.st_size);
  const std::string start = bytes_at(0, Header::start_size);
  try {
    starts_ = {Header::size_in(start)};
    header_ = Header::parse(bytes_at(0, std::min(starts_[0], size)));
  } catch (const Damaged& damage) {
    report_damage(damage.what());
  }
  for (const Header::Block& block : header_.blocks) starts_.push_back(starts_.back() + block.bytes);
  if (bytes() != size)
    report_damage(fmt::format("it has {} bytes instead of {}", with_commas(size), with_commas(bytes())));
}

void LayerFile::report_damage(std::string_view cause) const {
  throw Damaged(
      fmt::format("{} is damaged: {}; remove it, and 'grundy db build' makes it again", path_, cause));
}

std::string LayerFile::bytes_at(std::uint64_t start, std::uint64_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(file_.number(), &bytes[done], count - done, static_cast<off_t>(start + done));
    if (got == 0) report_damage("it is cut short");
    if (got < 0 && errno != EINTR)
      throw LimitError(LimitError::Cause::resource,
                       fmt::format("cannot read {}: {}", path_, system_message()));
    done += std::max<ssize_t>(got, 0);
  }
  return bytes;
}

std::string LayerFile::packed_block(std::uint64_t block) const {
  std::string bytes = bytes_at(starts_[block], header_.blocks[block].bytes);
  if (checksum_of(bytes) != header_.blocks[block].checksum)
    report_damage(fmt::format("the checksum of block {} is wrong", block));
  return bytes;
}

void LayerFile::read(std::uint64_t block, std::span<Score> scores) const {
  const std::string bytes = packed_block(block);
  if (!decompress(bytes, std::as_writable_bytes(scores)))
    report_damage(fmt::format("block {} cannot be unpacked", block));
  int largest = 0;
  for (const Score score : scores) largest = std::max(largest, std::abs(score));
  if (largest > header_.seeds) report_damage(fmt::format("block {} has an impossible score", block));
}

}  // namespace grundy::detail::database
