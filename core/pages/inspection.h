#pragma once

#include "core/notes/note.h"
#include "core/pages/fact_page.h"
#include "core/profile/listing.h"

namespace asmheat {

/// What there is to say about some instructions, of which `current` is the one that the user is on.
FactPage inspect(const Listing& listing, IndexRange instructions, int current, const Notes& notes);

} // namespace asmheat
