#pragma once

#include "core/code/isa/semantics.h"

#include <QString>

namespace asmheat {

// What instructions do, in a line each. The words are in resources/glossary.

QString describeX86(const Meaning& meaning);
QString describeAArch64(const Meaning& meaning);

} // namespace asmheat
