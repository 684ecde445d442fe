#pragma once

#include "core/model/log.h"

namespace asmheat {

/// All that is doubtful or missing in a log, with JMH's own warnings, in the order of their lines.
const std::vector<Message>& messagesOf(const Log& log);

} // namespace asmheat
