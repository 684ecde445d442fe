#pragma once

#include "core/model/samples.h"

#include <QSet>

namespace asmheat {

struct TrimmedLog
{
    QByteArray text;
    /// All that are on the stacks, or inlined into its code.
    QSet<Method> methods;
};

/// Cuts HotSpot's log down to the code that has samples or is on their stacks, and the JIT's record of that code. The
/// JVM's system properties go too, since a recording is sent to others.
TrimmedLog trimmedLog(QByteArray log, const Samples& samples);

} // namespace asmheat
