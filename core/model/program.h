#pragma once

#include "core/model/samples.h"

namespace asmheat {

/// A JVM that ran no benchmark. It is a profile without a score.
struct Program
{
    JvmIdentity jvm;
    /// Empty where only a launcher's is known.
    QString mainClass;
    /// It is Maven's or the like, and ran none of the user's code.
    bool isBuildTool = false;
};

/// How a recorded command ended.
struct Ending
{
    /// It has one of these.
    std::optional<int> status;
    std::optional<int> signal;
    /// By the user, or because its time was over.
    bool wasStopped = false;

    bool isComplete() const { return status == 0 && !wasStopped; }
};

} // namespace asmheat
