#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/budget.hpp"

namespace grundy::detail {

/// An open file descriptor, closed with the object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Writes a file beside `path`, and puts it in place only on `commit`, so that a failure loses nothing.
class FileWriter {
 public:
  explicit FileWriter(std::string path);
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;
  ~FileWriter();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string draft_;  // empty when writing straight to a device or pipe
  Descriptor file_;
};

void write_file(const std::string& path, std::string_view bytes);

/// The bytes of a file; `-` is standard input.
[[nodiscard]] std::string read_bytes(const std::string& path, Budget& budget);

/// The ending of a file name in lower case, without the dot.
[[nodiscard]] std::string extension_of(std::string_view path);

/// What `errno` says.
[[nodiscard]] std::string system_message();

/// Makes a rename to `path` survive a power cut. False, with `errno` set, if the disk fails.
[[nodiscard]] bool sync_folder_of(const std::string& path);

}  // namespace grundy::detail
