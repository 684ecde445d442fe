#include "core/read/text/source.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QFileInfo>

namespace asmheat::bench {

namespace {

Work checking(const QString& path)
{
    return running(programCommand(u"asmheat"_s, {u"check"_s, path}));
}

} // namespace

void benchReading(Bench& bench)
{
    const double start = millisecondsOf(running(programCommand(u"asmheat"_s, {u"--version"_s})));
    const auto reportAgainstHashing = [&](const QString& what, const QString& path) {
        const auto [check, hashing] = millisecondsOf(checking(path), running({u"md5sum"_s, path}));
        bench.report(what, check - start, u"md5sum"_s, hashing, u"ms"_s, 1.5);
    };
    const auto reportGrowth = [&](const QString& what, const QByteArray& unit, int megabytes) {
        const auto [large, small] =
            millisecondsOf(checking(bench.fileOf(unit, 10 * megabytes)), checking(bench.fileOf(unit, megabytes)));
        bench.report(what, large - start, u"%1 MB"_s.arg(megabytes), small - start, u"ms"_s, 12);
    };

    const QString suite = bench.suite();
    reportAgainstHashing(u"check, 200 MB"_s, suite);
    bench.report(u"check, 200 MB: peak memory"_s, peakMegabytesOf(programCommand(u"asmheat"_s, {u"check"_s, suite})),
                 u"the file"_s, static_cast<double>(QFileInfo(suite).size()) / 1e6, u"MB"_s, 1.5);
    if (test::hasCorpus()) {
        const QByteArray packed = test::bytesOf(test::corpusPath(u"recorded/binutils-jdk17-saved.hotspot.log.xz"_s));
        reportAgainstHashing(u"check, a saved HotSpot log"_s, bench.fileOf(decodeText(packed)->bytes, 0));
    }
    reportGrowth(u"check, ten times the input"_s, Bench::recordedLogs(), 20);
    reportGrowth(u"check, ten times the input, collapsed"_s, Bench::recordedLogs().simplified() + ' ', 10);
}

} // namespace asmheat::bench
