#include "core/record/child_process.h"

#include "core/support/text.h"

#include <QDeadlineTimer>
#include <QProcess>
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

ChildResult runChild(const QStringList& command, const QString& folder, const StopCheck& isStopped,
                     const std::function<void(QByteArrayView)>& onOutput)
{
    constexpr int pollMilliseconds = 200;
    constexpr int graceMilliseconds = 2000;
    QProcess process;
    process.setWorkingDirectory(folder);
    process.setProcessEnvironment(userEnvironment());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession |
                                     QProcess::UnixProcessFlag::ResetSignalHandlers);
#ifdef Q_OS_LINUX
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
#endif
    process.start(command.front(), command.sliced(1));
    if (!process.waitForStarted())
        return {.output = process.errorString().toUtf8()};

    ChildResult result;
    const auto takeOutput = [&] {
        const QByteArray piece = process.readAll();
        result.output += piece;
        if (onOutput && !piece.isEmpty())
            onOutput(piece);
    };
    const auto group = static_cast<pid_t>(-process.processId());
    while (process.state() != QProcess::NotRunning && !isStopped()) {
        process.waitForReadyRead(pollMilliseconds);
        takeOutput();
    }
    process.waitForReadyRead(0);
    takeOutput();
    if (process.state() == QProcess::NotRunning && process.exitStatus() == QProcess::NormalExit)
        result.status = process.exitCode();
    // A JVM deletes its temporary files on the first signal, and a fork outlives JMH in doing so. What they print
    // meanwhile is of their own end, and is dropped.
    const QDeadlineTimer grace(graceMilliseconds);
    kill(group, SIGTERM);
    process.waitForFinished(graceMilliseconds);
    while (kill(group, 0) == 0 && !grace.hasExpired())
        QThread::msleep(10);
    kill(group, SIGKILL);
    process.waitForFinished();
    return result;
}

QString shellText(const QStringList& command)
{
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
    QStringList words;
    for (QString word : command)
        words << (word.contains(plain) ? word : u"'%1'"_s.arg(word.replace(u'\'', "'\\''"_L1)));
    return printable(words.join(u' '));
}

QString tailOf(const QByteArray& output, int lines)
{
    static const QRegularExpression colour(u"\x1b\\[[0-9;]*m"_s);
    QStringList all =
        QString::fromUtf8(output.right(1 << 16)).remove(colour).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
    std::ranges::transform(all, all.begin(), printable);
    return all.last(std::min<qsizetype>(lines, all.size())).join(u'\n');
}

} // namespace asmheat
