#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace shoal {

/// XXH3's 128 bits, as 32 hexadecimal digits. It guards against accidents, not against forgery.
class Hasher {
public:
    static constexpr std::size_t digits = 32;

    Hasher();
    void add(std::string_view bytes);
    [[nodiscard]] std::string hex() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

std::string hash_hex(std::string_view bytes);
std::uint32_t hash_word(std::string_view bytes);

/// The content of a file that ends in the hash of that content, or nothing if the two disagree.
std::optional<std::string_view> checked_content(std::string_view file);

}  // namespace shoal
