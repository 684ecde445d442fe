#pragma once

#include "core/model/log.h"
#include "core/support/error.h"

namespace asmheat {

/// Adds the methods of a `saveLog` file to the profile, or says why they are not that profile's.
Result<void> addMethods(Profile& profile, const LogPtr& saved);

/// Once the heat is final: drops the methods without any, and finds the regions that JMH listed but did not print.
void settleRecoveredCode(Profile& profile);

} // namespace asmheat
