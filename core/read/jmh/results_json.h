#pragma once

#include "core/read/formats.h"

namespace asmheat {

/// What JMH writes with `-rf json`: every fork's iterations and the secondary results, but no code.
bool looksLikeJmhResults(std::string_view text);
Result<std::shared_ptr<Log>> openJmhResults(Input input);

} // namespace asmheat
