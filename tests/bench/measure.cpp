#include "tests/bench/measure.h"

#include "tests/support/logs.h"

#include <QDir>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QTextStream>

namespace asmheat::bench {

namespace {

QByteArray errorOutputOf(const QStringList& command)
{
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(command.front(), command.sliced(1));
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        qFatal() << command << "failed:" << process.readAllStandardError();
    return process.readAllStandardError();
}

} // namespace

double millisecondsOf(const Work& work, int runs)
{
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        work();
        best = std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    return best;
}

std::pair<double, double> millisecondsOf(const Work& one, const Work& other, int runs)
{
    std::pair best(std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < runs; ++run)
        best = {std::min(best.first, millisecondsOf(one, 1)), std::min(best.second, millisecondsOf(other, 1))};
    return best;
}

Work running(const QStringList& command)
{
    return [command] { errorOutputOf(command); };
}

double peakMegabytesOf(const QStringList& command)
{
    const QByteArray kibibytes =
        errorOutputOf(QStringList{u"time"_s, u"-f"_s, u"%M"_s} + command).trimmed().split('\n').constLast();
    return kibibytes.toDouble() * 1024 / 1e6;
}

QStringList programCommand(const QString& name, const QStringList& arguments)
{
    return QStringList{QDir(QCoreApplication::applicationDirPath()).filePath(name)} + arguments;
}

QString Bench::suite()
{
    if (m_suite.isEmpty())
        m_suite = fileOf(recordedLogs(), 200);
    return m_suite;
}

QString Bench::fileOf(const QByteArray& unit, double megabytes)
{
    QFile file(m_folder.filePath(u"%1.log"_s.arg(++m_files)));
    if (!file.open(QIODevice::WriteOnly))
        qFatal() << file.errorString();
    do {
        if (file.write(unit) < 0)
            qFatal() << file.errorString();
    } while (static_cast<double>(file.pos()) < megabytes * 1e6);
    return file.fileName();
}

QByteArray Bench::recordedLogs()
{
    QByteArray text;
    for (const auto all = test::corpusPaths(u"recorded/"_s); const QString& path : all)
        text += contentsOf(path) + '\n';
    return text.isEmpty() ? contentsOf(u":/logs/g1.log"_s) : text;
}

void Bench::report(const QString& what, double figure, const QString& baselineName, double baseline,
                   const QString& unit, double target)
{
    const bool isMet = figure <= target * baseline;
    m_metAllTargets = m_metAllTargets && isMet;
    QTextStream(stdout) << u"%1 %2 %3 | %4 %5 %3 | %6 × (at most %7)%8\n"_s.arg(
        what.leftJustified(44), fixed(figure, 1).rightJustified(8), unit, baselineName.leftJustified(22),
        fixed(baseline, 1).rightJustified(8), fixed(figure / baseline, 2).rightJustified(5), QString::number(target),
        isMet ? QString() : u"  MISSED"_s);
}

} // namespace asmheat::bench
