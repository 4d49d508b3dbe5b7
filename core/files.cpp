#include "core/files.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <vector>

#include "core/error.hpp"

namespace shoal {
namespace {

constexpr std::string_view unfinished_extension = ".shoal-partial";

std::string system_reason() {
    return std::generic_category().message(errno);
}

}  // namespace

void CloseFile::operator()(std::FILE* file) const {
    (void)std::fclose(file);  // whatever was written has been synced and checked before this
}

void check_reading(std::FILE* file, const fs::path& path) {
    if (file == nullptr || std::ferror(file) != 0) refuse_at({path.string()}, "cannot read it: {}", system_reason());
}

FileHandle open_to_read(const fs::path& path) {
    FileHandle file(std::fopen(path.c_str(), "rbe"));
    check_reading(file.get(), path);
    return file;
}

std::string read_file(const fs::path& path, std::size_t limit) {
    const FileHandle file = open_to_read(path);
    std::error_code unsized;  // a pipe has no size
    const std::uintmax_t size = fs::file_size(path, unsized);
    const auto check_size = [&](std::uintmax_t bytes) {
        if (bytes > limit) refuse_at({path.string()}, "larger than the limit of {} bytes", limit);
    };
    std::string bytes;
    if (!unsized) {
        check_size(size);
        bytes.reserve(size);
    }
    std::vector<char> block(std::size_t{1} << 16);
    while (const std::size_t got = std::fread(block.data(), 1, block.size(), file.get())) {
        check_size(bytes.append(block.data(), got).size());
    }
    check_reading(file.get(), path);
    return bytes;
}

AtomicFile::AtomicFile(fs::path path)
    : path_(std::move(path)),
      unfinished_(fmt::format("{}.{:08x}{}", path_.string(), std::random_device()(), unfinished_extension)),
      file_(std::fopen(unfinished_.c_str(), "wbxe")) {
    check(file_ != nullptr);
}

AtomicFile::~AtomicFile() {
    std::error_code ignored;
    if (file_) fs::remove(unfinished_, ignored);
}

void AtomicFile::check(bool succeeded) const {
    if (!succeeded) fail("cannot write {}: {}", path_.string(), system_reason());
}

void AtomicFile::write(std::string_view bytes) {
    check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
}

void AtomicFile::commit(const fs::path& keep_old_as) {
    check(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0);
    if (!keep_old_as.empty()) check(std::rename(path_.c_str(), keep_old_as.c_str()) == 0 || errno == ENOENT);
    check(std::rename(unfinished_.c_str(), path_.c_str()) == 0);
    file_.reset();
    // The new name is durable only once its folder is synced. Some network file systems have no such call.
    const FileHandle folder(std::fopen(fs::absolute(path_).parent_path().c_str(), "re"));
    check(folder && (fsync(fileno(folder.get())) == 0 || errno == EINVAL));
}

bool AtomicFile::is_unfinished(const fs::path& path) {
    return path.extension() == unfinished_extension;
}

void write_file(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void update_file(const fs::path& path, std::string_view bytes) {
    if (!fs::is_regular_file(path) || fs::file_size(path) != bytes.size() || read_file(path) != bytes) {
        write_file(path, bytes);
    }
}

FileLock::FileLock(const fs::path& path) : file_(std::fopen(path.c_str(), "ae")) {
    held_ = file_ && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) == 0;
    if (!held_ && errno != EWOULDBLOCK) fail("cannot lock {}: {}", path.string(), system_reason());
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = (fs::temp_directory_path() / "shoal-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) fail("cannot create {}: {}", pattern, system_reason());
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace shoal
