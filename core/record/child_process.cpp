#include "core/record/child_process.h"

#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QThread>

#include <csignal>

#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace asmheat {

QProcessEnvironment userEnvironment()
{
    // A launcher keeps each variable that it changes under this prefix: `=value`, or empty if it was not set.
    constexpr auto prefix = "ASMHEAT_USER_"_L1;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto all = environment.keys(); const QString& name : all) {
        if (!name.startsWith(prefix))
            continue;
        const QString kept = environment.value(name);
        environment.remove(name);
        environment.remove(name.sliced(prefix.size()));
        if (!kept.isEmpty())
            environment.insert(name.sliced(prefix.size()), kept.sliced(1));
    }
    return environment;
}

Child::Child(const QStringList& command, const QString& folder, const QProcessEnvironment& environment,
             bool sharesTerminal)
{
    m_process.setWorkingDirectory(folder);
    m_process.setProcessEnvironment(environment);
    if (sharesTerminal) {
        m_process.setProcessChannelMode(QProcess::ForwardedChannels);
        m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
        m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers);
    } else {
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession |
                                           QProcess::UnixProcessFlag::ResetSignalHandlers);
    }
#ifdef Q_OS_LINUX
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
#endif
    m_process.start(command.front(), command.sliced(1));
    if (m_process.waitForStarted())
        m_target = sharesTerminal ? m_process.processId() : -m_process.processId();
    else
        m_whyNotStarted = m_process.errorString().toUtf8() + '\n';
}

QByteArray Child::read(std::chrono::milliseconds patience)
{
    if (m_process.error() == QProcess::FailedToStart)
        return std::exchange(m_whyNotStarted, {});
    if (m_target > 0)
        m_process.waitForFinished(static_cast<int>(patience.count()));
    else
        m_process.waitForReadyRead(static_cast<int>(patience.count()));
    return m_process.readAll();
}

std::optional<Ending> Child::ending() const
{
    if (isRunning() || m_process.error() == QProcess::FailedToStart)
        return std::nullopt;
    return m_process.exitStatus() == QProcess::NormalExit ? Ending{.status = m_process.exitCode()}
                                                          : Ending{.signal = m_process.exitCode()};
}

void Child::send(int signal) const
{
    if (isRunning())
        kill(static_cast<pid_t>(m_target), signal);
}

std::optional<int> Child::end()
{
    constexpr int graceMilliseconds = 2000;
    const auto group = static_cast<pid_t>(std::exchange(m_target, 0));
    if (group == 0)
        return std::nullopt;
    const auto status = ending().value_or(Ending()).status;
    if (group > 0 && !isRunning())
        return status;

    // A JVM deletes its temporary files on the first signal, and a fork outlives JMH in doing so.
    const QDeadlineTimer grace(graceMilliseconds);
    kill(group, SIGTERM);
    m_process.waitForFinished(graceMilliseconds);
    while (kill(group, 0) == 0 && !grace.hasExpired())
        QThread::msleep(10);
    kill(group, SIGKILL);
    m_process.waitForFinished();
    return status;
}

ChildResult runChild(const QStringList& command, const QString& folder, const StopCheck& isStopped)
{
    using namespace std::chrono_literals;
    Child child(command, folder);
    ChildResult result;
    for (bool isLast = false; !isLast;) {
        isLast = !child.isRunning() || isStopped();
        result.output += child.read(isLast ? 0ms : 200ms);
    }
    result.status = child.end();
    return result;
}

QString shellQuoted(QString word)
{
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
    return word.contains(plain) ? word : u"'%1'"_s.arg(word.replace(u'\'', "'\\''"_L1));
}

QString joinedCommand(QStringList words)
{
    for (QString& word : words)
        word = word.replace(u'"', R"(""")"_L1).contains(u' ') ? u'"' + word + u'"' : word;
    return words.join(u' ');
}

QString shellText(const QStringList& command)
{
    return printable(mapped(command, shellQuoted).join(u' '));
}

QString tailOf(const QByteArray& output, int lines)
{
    static const QRegularExpression colour(u"\x1b\\[[0-9;]*m"_s);
    const QStringList all =
        QString::fromUtf8(output.right(1 << 16)).remove(colour).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
    return mapped(all.last(std::min<qsizetype>(lines, all.size())), printable).join(u'\n');
}

} // namespace asmheat
