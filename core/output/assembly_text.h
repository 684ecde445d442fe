#pragma once

#include "core/profile/listing.h"
#include "core/support/error.h"

namespace asmheat {

/// The instructions with labels in place of addresses, as the GNU assembler and llvm-mca take them. It refuses code
/// that is not all there.
Result<QString> assemblyOf(const Listing& listing, IndexRange instructions);

} // namespace asmheat
