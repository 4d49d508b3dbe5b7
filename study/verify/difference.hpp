// Compares a results folder's files with those that they should be. Line ends, separators, the order of columns and
// the spelling of a number do not count; any change to a number's value does.
#pragma once

#include "study/saved/saved_study.hpp"

namespace shoal {

/// The first thing that is not as it should be, with its file and place.
class Difference : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void differ(fmt::format_string<Args...> message, Args&&... args) {
    throw Difference(fmt::format(message, std::forward<Args>(args)...));
}

/// Compares what the folder has of these runs, which are in its order. `source` says where they come from, such as
/// "the checkpoint". Throws a Difference, or refuses a file that is missing or cannot be read.
void compare_files(const SavedStudy& study, const Runs& runs, const std::string& source);

}  // namespace shoal
