// Each parser that Shoal has, with samples of what it reads.
#pragma once

#include <string>
#include <vector>

namespace shoal::test {

struct Reader {
    std::string name;
    /// Accepts the bytes or throws InputError. Anything else is a fault in Shoal.
    void (*read)(const std::string& bytes);
    std::vector<std::string> samples;
};

const std::vector<Reader>& readers();

}  // namespace shoal::test
