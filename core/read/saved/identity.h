#pragma once

#include "core/model/log.h"
#include "core/support/error.h"

namespace asmheat {

/// Whether a region of the console log is a part of this method of a saved log, by its compile id and its lines.
bool printsPartOf(const Region& region, const Region& method);

/// Whether a table's row or a region's header names this method of a saved log.
bool isNamedBy(const Origin& origin, const Region& method);

/// Says why the `saveLog` file, which has these methods, is not of the fork with this report.
Result<void> checkIdentity(const Report& report, const Log& saved, const std::vector<const Region*>& methods);

} // namespace asmheat
