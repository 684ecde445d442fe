#pragma once

#include "core/code/isa/semantics.h"

#include <QString>

namespace asmheat {

// What instructions do, in a line each. The words are in resources/glossary.

QString describeX86(const Semantics& semantics);
QString describeAArch64(const Semantics& semantics);

} // namespace asmheat
