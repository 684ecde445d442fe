#pragma once

#include "core/model/recipe.h"
#include "core/record/child_process.h"
#include "core/record/jmh_arguments.h"

namespace asmheat {

/// A recipe that has passed the checks that need no build.
struct CheckedRecipe
{
    static Result<CheckedRecipe> of(const Recipe& recipe, const StopCheck& isStopped);

    /// Absolute. For a command, a jar of JMH's that it names, if it does.
    QString jarPath() const;
    /// What starts JMH, but for the profiler. JMH's `-jvmArgsAppend` replaces the flags of `@Fork`, so added flags
    /// repeat those, and take a command for each set of them.
    Result<std::vector<QStringList>> commands(const StopCheck& isStopped) const;

    Recipe recipe;
    JmhArguments arguments;
    /// Empty where a command brings its own.
    QString java;
};

/// The refusal that JMH's output amounts to, where it ran no benchmark.
Error whyJmhRanNothing(const QByteArray& output, const QString& jar);

} // namespace asmheat
