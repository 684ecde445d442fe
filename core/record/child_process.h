#pragma once

#include <QProcessEnvironment>

#include <functional>
#include <optional>

namespace asmheat {

/// Long work asks this several times a second, and ends once it is true.
using StopCheck = std::function<bool()>;

struct ChildResult
{
    /// Absent if it could not start, was killed, or was stopped.
    std::optional<int> status;
    /// Standard output and error, as they came.
    QByteArray output;
};

/// The environment as the user had it, before a launcher set it up for asmheat's own libraries.
QProcessEnvironment userEnvironment();

/// Runs a command in a session of its own, and ends all that it started. It sleeps between pieces of output.
ChildResult runChild(const QStringList& command, const QString& folder, const StopCheck& isStopped,
                     const std::function<void(QByteArrayView)>& onOutput = {});

/// As a shell would take it.
QString shellText(const QStringList& command);
/// The last few lines, safe to print.
QString tailOf(const QByteArray& output, int lines);

} // namespace asmheat
