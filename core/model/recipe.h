#pragma once

#include <QStringList>

namespace asmheat {

/// All that it takes to make a recording, and so to make it again. Relative paths count from `folder`.
struct Recipe
{
    QString folder;
    /// A shell command that runs first. May be empty.
    QString build;
    /// Empty where `command` starts JMH.
    QString jar;
    /// The user's arguments for JMH or, without a jar, a whole command that takes more of them at its end.
    QStringList command;
    /// A JDK, or its `java`. Empty for that of `JAVA_HOME` or `PATH`.
    QString java;
    /// They are added to the flags that each benchmark has anyway.
    QString addedJvmFlags;
    /// Empty for the best that the processor offers.
    QString events;
    /// Empty for those of the project around the jar.
    QStringList sourceFolders;
    bool keepsSources = true;
    /// With this, a copy of that commit is built and recorded in place of `folder`.
    QString commit;
    /// `command` is any that starts JVMs, and no JMH.
    bool isProgram = false;
    /// After how many seconds a program is ended.
    std::optional<double> duration;

    bool operator==(const Recipe&) const = default;
};

} // namespace asmheat
