#pragma once

#include "core/findings/finding.h"

namespace asmheat {

/// What the user can do at the finding's place. It keeps the program's meaning, or says on what condition it does.
/// Empty where there is nothing to advise.
QString adviceFor(const Finding& finding);

/// Whether the method is the JDK's code for a `+` of strings.
bool joinsStrings(const Method& method);

} // namespace asmheat
