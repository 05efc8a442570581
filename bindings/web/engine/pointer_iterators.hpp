#pragma once

// Comes before every file. It makes the iterators of arrays and string views plain pointers, as they are in
// the standard libraries of Linux and macOS, and as clang-tidy has them spelled.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
