#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace asmheat::bench {

namespace {

/// The best of a program's starts, each until it reports its first paint.
struct Starts
{
    QStringList command;
    double milliseconds = std::numeric_limits<double>::infinity();
    double longestPause = std::numeric_limits<double>::infinity();

    /// `theme` is Qt's platform theme, which a desktop chooses.
    void add(const QString& theme)
    {
        const QTemporaryDir settings;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"XDG_CONFIG_HOME"_s, settings.path());
        environment.insert(u"QT_QPA_PLATFORM"_s, u"xcb"_s);
        environment.insert(u"QT_QPA_PLATFORMTHEME"_s, theme);
        QProcess process;
        process.setProcessEnvironment(environment);
        QElapsedTimer timer;
        timer.start();
        process.start(command.front(), command.sliced(1));
        if (!process.waitForReadyRead())
            qFatal() << command << "failed:" << process.readAllStandardError();
        milliseconds = std::min(milliseconds, static_cast<double>(timer.nsecsElapsed()) / 1e6);
        longestPause = std::min(longestPause, process.readLine().trimmed().toDouble());
        process.waitForFinished();
    }
};

} // namespace

void benchStarting(Bench& bench)
{
    const QString smallLog = bench.fileOf(test::bytesOf(u":/logs/g1.log"_s), 0.2);
    for (const auto& [theme, where] : {std::pair(u"gtk3"_s, u"GTK theme"_s), std::pair(u"generic"_s, u"no theme"_s)}) {
        Starts bare{programCommand(u"bare_window"_s)};
        Starts small{programCommand(u"painted_heat"_s, {smallLog})};
        Starts large{programCommand(u"painted_heat"_s, {bench.suite()})};
        for (int run = 0; run < 20; ++run) {
            for (Starts* each : {&bare, &small, &large})
                each->add(theme);
        }
        bench.report(u"start to painted heat, 200 KB, "_s + where, small.milliseconds, u"a bare Qt window"_s,
                     bare.milliseconds, u"ms"_s, 2);
        bench.report(u"start to painted heat, 200 MB, "_s + where, large.milliseconds, u"2 bare + 1.5 md5sum"_s,
                     2 * bare.milliseconds + 1.5 * bench.hashingOfSuite(), u"ms"_s, 1);
        bench.report(u"the window's longest pause meanwhile"_s, large.longestPause, u"a tenth of a second"_s, 100,
                     u"ms"_s, 1);
    }

    const QTemporaryDir settings;
    const auto peakOf = [&settings](const QStringList& command) {
        return peakMegabytesOf(QStringList{u"env"_s, u"XDG_CONFIG_HOME="_s + settings.path()} + command);
    };
    bench.report(u"window on 200 MB: memory beyond a bare one"_s,
                 peakOf(programCommand(u"painted_heat"_s, {bench.suite()})) - peakOf(programCommand(u"bare_window"_s)),
                 u"the file"_s, static_cast<double>(QFileInfo(bench.suite()).size()) / 1e6, u"MB"_s, 1.5);
}

} // namespace asmheat::bench
