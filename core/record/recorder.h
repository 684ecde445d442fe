#pragma once

#include "core/model/recipe.h"
#include "core/record/child_process.h"
#include "core/record/run_progress.h"
#include "core/support/error.h"

namespace asmheat {

/// What recording came to. After a failure or a stop, it may still have files, with the forks that had ended.
struct Recordings
{
    QStringList paths;
    std::optional<Error> failure;
    /// What the build or JMH printed about the failure.
    QString details;
    /// What the user should know all the same.
    QStringList notes;

    /// Of two failures, the first stays.
    void add(const Recordings& more);
};

struct RecordingObserver
{
    StopCheck isStopped;
    std::function<void(const RunProgress&)> progressed;
    /// A program then reads and writes there.
    bool hasTerminal = false;
};

/// Checks the host, builds, and records one recipe, or two whose forks take turns. `output` names the first file; empty
/// takes the next free name. It blocks, and leaves no process behind.
Recordings record(const std::vector<Recipe>& recipes, const QString& output, const RecordingObserver& observer);

/// The build and the command, as a shell would take them, for a user who must agree to run them.
QStringList commandLinesOf(const Recipe& recipe);

} // namespace asmheat
