#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace shoal {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const;
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// These refuse a file that is missing, or that could not be read.
FileHandle open_to_read(const fs::path& path);
void check_reading(std::FILE* file, const fs::path& path);

/// Refuses a file that is missing, unreadable or longer than `limit` bytes.
std::string read_file(const fs::path& path, std::size_t limit = std::numeric_limits<std::size_t>::max());

/// A file that appears whole or not at all, whenever the process dies or the power fails.
class AtomicFile {
public:
    explicit AtomicFile(fs::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);

    /// Syncs and renames into place. The file that was there moves to `keep_old_as`, if that is given.
    void commit(const fs::path& keep_old_as = {});

    /// Whether a path is that of a file not yet committed, such as a killed process leaves behind.
    static bool is_unfinished(const fs::path& path);

private:
    void check(bool succeeded) const;

    fs::path path_;
    std::string unfinished_;
    FileHandle file_;
};

void write_file(const fs::path& path, std::string_view bytes);

/// The same, unless the file already holds these bytes.
void update_file(const fs::path& path, std::string_view bytes);

/// Holds an exclusive lock, which the system lets go however the process ends.
class FileLock {
public:
    explicit FileLock(const fs::path& path);
    [[nodiscard]] bool held() const { return held_; }

private:
    FileHandle file_;
    bool held_ = false;
};

/// A new folder for the owner alone, removed with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace shoal
