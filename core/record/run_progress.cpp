#include "core/record/run_progress.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

QString stepText(const QString& noun, const RunProgress::Step& step)
{
    return step.number == 0 ? QString()
                            : u"%1%2 %3 of %4"_s.arg(step.isWarmup ? u"warm-up "_s : QString(), noun,
                                                     QString::number(step.number), QString::number(step.count));
}

} // namespace

QString describeProgress(const RunProgress& progress)
{
    const QString recording = progress.recording.count > 1 ? stepText(u"Side"_s, progress.recording) : QString();
    switch (progress.stage) {
    case RunProgress::Stage::Checking: return u"Checking java"_s;
    case RunProgress::Stage::Building: return u"Building"_s;

    case RunProgress::Stage::Running:
        return dotted({recording, u"Recording the program until it ends or is stopped"_s});
    case RunProgress::Stage::Outlasting:
        return u"The command has ended, but a JVM that it started runs on. Recording that until it ends or is stopped"_s;
    case RunProgress::Stage::Packing: return u"Packing the recording"_s;
    case RunProgress::Stage::Measuring: break;
    }
    const QString iteration = stepText(u"iteration"_s, progress.iteration);
    const auto left = progress.left.transform([](std::chrono::seconds time) {
        return u"about %1:%2 left"_s.arg(time.count() / 60).arg(time.count() % 60, 2, 10, QChar(u'0'));
    });
    return dotted({recording, progress.benchmark.isEmpty() ? u"Starting JMH"_s : progress.benchmark,
                   stepText(u"fork"_s, progress.fork),
                   iteration.isEmpty() ? iteration : u"%1: %2"_s.arg(iteration, progress.score),
                   left.value_or(QString())});
}

} // namespace asmheat
