#pragma once

#include "core/read/jmh/comments.h"

#include <QString>

#include <span>

namespace asmheat {

/// Whether JMH generated the method: its measuring loop, or what calls that.
bool isGeneratedByJmh(const QString& method);
/// The benchmark method that a measuring loop calls, as far as the loop's name tells.
QString benchmarkMethodOf(const QString& measuringLoop);
/// Whether it is of the JDK, of JMH, or of a language's runtime, and so not the user's to change.
bool isOfPlatform(const QString& method);
/// Whether the JVM generated it for a lambda, a method handle or a `+` of strings. Stack traces leave it out too.
bool isHiddenFrame(std::string_view method);
/// The line of the innermost frame that is not hidden.
std::optional<int> visibleLineIn(std::span<const Frame> frames);
/// `merge`
QString simpleNameOf(const QString& method);

/// A method, and a line of it where that is known.
struct JavaLine
{
    QString method;
    std::optional<int> line;

    auto operator<=>(const JavaLine&) const = default;
};

/// The innermost of the frames that is the user's own.
std::optional<JavaLine> usersLineIn(std::span<const Frame> frames);

} // namespace asmheat
