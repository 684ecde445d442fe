#pragma once

#include "core/model/log.h"

namespace asmheat {

/// What tells a benchmark from the others of its log, for where there is little room.
struct ShortName
{
    /// Its method, after whatever part of its class's name the others do not share. Where the log has several runs,
    /// its run comes first, or stands in for it.
    QString title;
    /// The parameters and the mode, where they vary.
    QString detail;
    /// For a column of its own: those that vary, each by name, or all where none does.
    QString parameters;
};

std::vector<ShortName> shortNamesOf(const Log& log);

} // namespace asmheat
