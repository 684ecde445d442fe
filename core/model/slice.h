#pragma once

#include <QString>

#include <optional>

namespace asmheat {

/// The part of a recording without a score that every view is limited to.
struct Slice
{
    /// In seconds from the start of its JVM's recording.
    std::optional<double> from;
    std::optional<double> to;
    /// A whole name or, where no thread has that, a part of one in which `*` stands for anything. Empty for all.
    QString thread;
    /// Of a program's JVMs, those of its build tool too.
    bool hasBuildTools = false;

    bool limitsSamples() const { return from || to || !thread.isEmpty(); }
    bool holds(double time) const { return time >= from.value_or(time) && time <= to.value_or(time); }
    bool operator==(const Slice&) const = default;
};

} // namespace asmheat
