#pragma once

// Declares a member with a CUDA function's name and type, and finds it in the member `library`.
// The headers rename some functions to a version (cuMemAlloc_v2), so the name is expanded before it is quoted.
#define SHOAL_QUOTE(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is being declared
#define SHOAL_SYMBOL(name) decltype(&::name) name = library.function<decltype(::name)>(SHOAL_QUOTE(name))
