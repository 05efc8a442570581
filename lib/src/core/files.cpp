#include "core/files.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <grundy/detail/safe_output.hpp>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

struct ReservedOutput {
  std::string path;
  dev_t device;
  ino_t inode;
};

std::optional<ReservedOutput>& reserved_output() {
  static std::optional<ReservedOutput> only;
  return only;
}

void refuse_if_reserved(const Descriptor& file, const std::string& path) {
  const std::optional<ReservedOutput>& output = reserved_output();
  struct stat input{};
  if (!output || fstat(file.number(), &input) != 0) return;
  if (input.st_dev == output->device && input.st_ino == output->inode) {
    refuse("writing {} would replace the input {}; give the output another name", output->path,
           path == "-" ? "that is being read" : path);
  }
}

}  // namespace

void reserve_for_output(const std::string& path) {
  struct stat output{};
  reserved_output().reset();
  if (stat(path.c_str(), &output) == 0 && S_ISREG(output.st_mode))
    reserved_output() = ReservedOutput{path, output.st_dev, output.st_ino};
}

std::string system_message() { return lower_case(std::generic_category().message(errno)); }

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : lower_case(path.substr(dot + 1));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

FileWriter::FileWriter(std::string path) : path_(std::move(path)) {
  constexpr mode_t everyone = 0666;
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    if (exists) path_ = std::filesystem::canonical(path_);  // A link stays a link.
    draft_ = fmt::format("{}.{}.draft", path_, getpid());
    file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                            exists ? old.st_mode & everyone : everyone));
  }
  if (file_.number() < 0) fail();
}

FileWriter::~FileWriter() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FileWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void FileWriter::commit() {
  if (draft_.empty()) return;
  if (fsync(file_.number()) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
  if (!sync_folder_of(path_)) fail();
}

bool sync_folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const Descriptor entries(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC));
  // A folder may be closed to reading, and some file systems have nothing to sync.
  return entries.number() < 0 || fsync(entries.number()) == 0 || errno == EINVAL || errno == ENOTSUP;
}

void FileWriter::fail() const {
  const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
  const std::string message = fmt::format("cannot write {}: {}", path_, system_message());
  if (bad_path) throw InputError(message);
  throw LimitError(LimitError::Cause::resource, message);
}

void write_file(const std::string& path, std::string_view bytes) {
  FileWriter file(path);
  file.write(bytes);
  file.commit();
}

std::string read_bytes(const std::string& path, Budget& budget) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() >= 0) refuse_if_reserved(file, path);
  std::string bytes;
  if (struct stat facts{}; file.number() >= 0 && fstat(file.number(), &facts) == 0 && S_ISREG(facts.st_mode))
    budget.make_room(bytes, static_cast<std::size_t>(facts.st_size) + 1);
  std::array<char, 1U << 16U> block{};
  for (;; budget.check()) {
    const ssize_t count = file.number() < 0 ? -1 : read(file.number(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) refuse("cannot read {}: {}", path, system_message());
    if (count < 0) continue;
    budget.make_room(bytes, static_cast<std::size_t>(count));
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
}

}  // namespace grundy::detail
