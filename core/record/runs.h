#pragma once

#include "core/record/jmh_commands.h"
#include "core/record/recorder.h"

#include <span>

namespace asmheat {

/// One side of a recording, with all that its run needs.
struct RunPlan : CheckedRecipe
{
    /// As the user gave it, where `recipe` leads into a copy of a commit.
    Recipe stored;
    RecordingObserver observer;
    QString path;
};

/// Runs JMH for each side. Their forks take turns, and each is packed into its recording before the next starts.
Recordings recordBenchmarks(std::span<const RunPlan> plans);

/// Runs a command until it and its JVMs have ended, and packs all of those into one recording.
Recordings recordProgram(const RunPlan& plan);

} // namespace asmheat
