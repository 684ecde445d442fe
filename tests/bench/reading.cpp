#include "core/input/source.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QFileInfo>

namespace asmheat::bench {

namespace {

/// Beyond the program's start.
double millisecondsToCheck(const QString& path)
{
    static const double start = millisecondsOf(programCommand(u"asmheat"_s, {u"--version"_s}));
    return millisecondsOf(programCommand(u"asmheat"_s, {u"check"_s, path})) - start;
}

} // namespace

void benchReading(Bench& bench)
{
    const QString suite = bench.suite();
    const double check = millisecondsToCheck(suite);
    bench.report(u"check, 200 MB"_s, check, u"md5sum"_s, bench.hashingOfSuite(), u"ms"_s, 1.5);
    bench.report(u"check, 200 MB: peak memory"_s, peakMegabytesOf(programCommand(u"asmheat"_s, {u"check"_s, suite})),
                 u"the file"_s, static_cast<double>(QFileInfo(suite).size()) / 1e6, u"MB"_s, 1.5);
    if (test::hasCorpus()) {
        const QString saved = bench.fileOf(
            *decodeText(test::bytesOf(test::corpusPath(u"recorded/binutils-jdk17-saved.hotspot.log.xz"_s))), 0);
        bench.report(u"check, a saved HotSpot log"_s, millisecondsToCheck(saved), u"md5sum"_s,
                     millisecondsOf({u"md5sum"_s, saved}), u"ms"_s, 1.5);
    }
    bench.report(u"check, ten times the input"_s, check, u"20 MB"_s,
                 millisecondsToCheck(bench.fileOf(Bench::recordedLogs(), 20)), u"ms"_s, 12);
    const QByteArray collapsed = Bench::recordedLogs().simplified() + ' ';
    bench.report(u"check, ten times the input, collapsed"_s, millisecondsToCheck(bench.fileOf(collapsed, 100)),
                 u"10 MB"_s, millisecondsToCheck(bench.fileOf(collapsed, 10)), u"ms"_s, 12);
}

} // namespace asmheat::bench
