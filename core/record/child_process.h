#pragma once

#include "core/model/program.h"

#include <QProcess>

#include <chrono>
#include <functional>
#include <optional>

namespace asmheat {

/// Long work asks this several times a second, and ends once it is true.
using StopCheck = std::function<bool()>;

inline bool neverStop()
{
    return false;
}

struct ChildResult
{
    /// Absent if it could not start, was killed, or was stopped.
    std::optional<int> status;
    /// Standard output and error, as they came.
    QByteArray output;
};

/// The environment as the user had it, before a launcher set it up for asmheat's own libraries.
QProcessEnvironment userEnvironment();

/// A command that runs in a session of its own, so that all that it starts can be ended with it, or in asmheat's
/// terminal.
class Child
{
public:
    Child(const QStringList& command, const QString& folder, const QProcessEnvironment& environment = userEnvironment(),
          bool sharesTerminal = false);
    Q_DISABLE_COPY_MOVE(Child)
    ~Child() { end(); }

    bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    /// What it has printed, to standard output or error. It sleeps until there is some, or the time is over.
    QByteArray read(std::chrono::milliseconds patience);
    /// Absent while it runs, and where it could not start.
    std::optional<Ending> ending() const;
    void send(int signal) const;
    /// Its exit status, unless it could not start, was killed, or was still running.
    std::optional<int> end();

private:
    QProcess m_process;
    /// As `kill` takes it: its process, or the negative of its group. Zero once it has been ended.
    qint64 m_target = 0;
    QByteArray m_whyNotStarted;
};

ChildResult runChild(const QStringList& command, const QString& folder = {}, const StopCheck& isStopped = neverStop);

/// One word for a shell.
QString shellQuoted(QString word);
/// As a shell would take it, and safe to print.
QString shellText(const QStringList& command);
/// The reverse of `QProcess::splitCommand`.
QString joinedCommand(QStringList words);
/// The last few lines, safe to print.
QString tailOf(const QByteArray& output, int lines);

} // namespace asmheat
