#pragma once

#include "core/support/error.h"

#include <string_view>

namespace asmheat {

/// For a text in which the parsers found nothing.
Error whyNoBenchmarks(std::string_view text);

} // namespace asmheat
