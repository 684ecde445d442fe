#pragma once

#include "core/model/log.h"

namespace asmheat {

/// Holds the region's lines against its total. Absent where they agree, as far as rounding and margins allow.
std::optional<Message> checkTotal(const Profile& profile, const Region& region);

/// All that is doubtful or missing in a parsed log, with JMH's own warnings.
std::vector<Message> diagnose(const Log& log);

} // namespace asmheat
