#pragma once

#include "core/model/log.h"

namespace asmheat {

/// All that is doubtful or missing in a log, with JMH's own warnings, in the order of their lines.
const std::vector<Message>& messagesOf(const Log& log);

struct CheckedLog
{
    std::vector<Message> messages;
    QString summary;
};

/// The same, after reading each fork of a recording in turn. One that is damaged is an error.
Result<CheckedLog> checkedWhole(const LogPtr& log);

} // namespace asmheat
