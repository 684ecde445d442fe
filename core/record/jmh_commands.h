#pragma once

#include "core/model/recipe.h"
#include "core/record/child_process.h"
#include "core/record/jmh_arguments.h"

namespace asmheat {

/// A recipe that has passed the checks that need no build.
struct CheckedRecipe
{
    static Result<CheckedRecipe> of(const Recipe& recipe, const StopCheck& isStopped);

    Recipe recipe;
    /// The whole command that starts JMH, without perfasm.
    JmhArguments arguments;
    /// That of JMH itself. Empty where the command is no `java`.
    QString hostJava;
    /// That of every fork. Empty where each benchmark's annotation decides, or else `hostJava`.
    QString forkJava;
    /// For perf. Empty for none.
    QString events;
    QStringList notes;
};

/// The same recipe, with this option of JMH's and its value in place of any that it has. They may be empty.
Recipe withJmhOption(Recipe recipe, const QStringList& option);

/// The refusal that JMH's output amounts to, where it ran no benchmark.
Error whyJmhRanNothing(const QByteArray& output, const QString& jar);

} // namespace asmheat
