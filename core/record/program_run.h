#pragma once

#include "core/record/jmh_commands.h"
#include "core/record/recorder.h"

namespace asmheat {

/// Runs a command until it and its JVMs have ended, and packs all of those into one recording.
Recordings recordProgram(const CheckedRecipe& checked, const QString& path, const QString& asyncProfiler,
                         const RecordingObserver& observer);

} // namespace asmheat
