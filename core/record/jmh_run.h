#pragma once

#include "core/record/jmh_commands.h"
#include "core/record/recorder.h"

namespace asmheat {

/// Runs the commands one after the other, secures each fork's saved files, and writes one recording to `path`.
Recordings recordOneRun(const CheckedRecipe& checked, const std::vector<QStringList>& commands, const QString& events,
                        const QString& path, const RecordingObserver& observer);

} // namespace asmheat
