#include "core/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <new>

namespace shoal {

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) {
    if (XXH3_128bits_reset(state_.get()) != XXH_OK) throw std::bad_alloc();
}

void Hasher::add(std::string_view bytes) {
    XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Hasher::hex() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_hex(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.hex();
}

std::uint32_t hash_word(std::string_view bytes) {
    return XXH32(bytes.data(), bytes.size(), 0);
}

std::optional<std::string_view> checked_content(std::string_view file) {
    if (file.size() < Hasher::digits) return std::nullopt;
    const std::string_view content = file.substr(0, file.size() - Hasher::digits);
    if (!file.ends_with(hash_hex(content))) return std::nullopt;
    return content;
}

}  // namespace shoal
