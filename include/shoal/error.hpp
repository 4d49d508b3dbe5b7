#pragma once

#include <stdexcept>

/// Marks what the shared library exports.
#define SHOAL_EXPORT __attribute__((visibility("default")))

namespace shoal {

/// The user can mend this by changing a file or an argument; the command line exits with 2.
/// Any other exception is a failure while working, and exits with 1.
class SHOAL_EXPORT InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace shoal
