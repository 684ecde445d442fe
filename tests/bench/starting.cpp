#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

namespace asmheat::bench {
namespace {

/// Until it reports its first paint, with the platform theme that GNOME and its like make Qt load.
double millisecondsToStart(const QStringList& command)
{
    const QTemporaryDir settings;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"XDG_CONFIG_HOME"_s, settings.path());
    environment.insert(u"QT_QPA_PLATFORM"_s, u"xcb"_s);
    environment.insert(u"QT_QPA_PLATFORMTHEME"_s, u"gtk3"_s);
    QProcess process;
    process.setProcessEnvironment(environment);

    QElapsedTimer timer;
    timer.start();
    process.start(command.front(), command.sliced(1));
    if (!process.waitForReadyRead())
        qFatal() << command << "failed:" << process.readAllStandardError();
    const qint64 nanoseconds = timer.nsecsElapsed();
    process.waitForFinished();
    return static_cast<double>(nanoseconds) / 1e6;
}

} // namespace

void benchStarting(Bench& bench)
{
    const QString log = bench.fileOf(contentsOf(u":/logs/g1.log"_s), 0.2);
    double bare = std::numeric_limits<double>::infinity();
    double heat = bare;
    for (int run = 0; run < 20; ++run) {
        bare = std::min(bare, millisecondsToStart(programCommand(u"bare_window"_s)));
        heat = std::min(heat, millisecondsToStart(programCommand(u"painted_heat"_s, {log})));
    }
    bench.report(u"start to painted heat"_s, heat, u"a bare window"_s, bare, u"ms"_s, 2);
}

} // namespace asmheat::bench
