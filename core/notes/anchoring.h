#pragma once

#include "core/code/flow/machine_code.h"
#include "core/model/place.h"
#include "core/notes/note.h"

namespace asmheat {

NoteAnchor anchorAt(const ForkRef& fork, const MachineCode& code, IndexRange instructions);

/// The instructions that the anchor names, if this code has them, in whatever spelling.
std::optional<IndexRange> rangeOf(const NoteAnchor& anchor, const ForkRef& fork, const MachineCode& code);

/// For each note, its first instruction. Absent for a note that no longer fits the log.
std::vector<std::optional<Place>> placesOf(const Notes& notes, const LogPtr& log);

} // namespace asmheat
