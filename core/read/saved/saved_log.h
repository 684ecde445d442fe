#pragma once

#include "core/model/log.h"
#include "core/support/error.h"

namespace asmheat {

/// Adds the methods of a `saveLog` file to the report, or says why they are not that report's.
Result<void> addMethods(Report& report, const LogPtr& saved);

/// Once the heat is final: drops the methods without any, and finds the regions that JMH listed but did not print.
void settleRecoveredCode(Report& report);

} // namespace asmheat
