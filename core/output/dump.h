#pragma once

#include "core/model/log.h"

class QIODevice;

namespace asmheat {

/// Writes the model as JSON, one benchmark at a time so that a large log needs no second copy in memory.
bool writeDump(const LogPtr& log, const std::vector<Message>& messages, QIODevice& out);

} // namespace asmheat
