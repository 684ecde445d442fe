#include "core/support/text.h"
#include "tests/bench/measure.h"

#include <QFileInfo>

namespace asmheat::bench {

void benchReading(Bench& bench)
{
    const QString suite = bench.fileOf(Bench::recordedLogs(), 100);
    const QStringList check = asmheatCommand({u"check"_s, suite});
    bench.report(u"check, 100 MB of logs"_s, millisecondsOf(check), u"md5sum"_s, millisecondsOf({u"md5sum"_s, suite}),
                 u"ms"_s, 4);
    const QString collapsed = bench.fileOf(Bench::recordedLogs().simplified() + ' ', 100);
    bench.report(u"check, 100 MB of collapsed logs"_s, millisecondsOf(asmheatCommand({u"check"_s, collapsed})),
                 u"md5sum"_s, millisecondsOf({u"md5sum"_s, collapsed}), u"ms"_s, 4);
    bench.report(u"check, 100 MB of logs: peak memory"_s, peakMegabytesOf(check), u"the file"_s,
                 static_cast<double>(QFileInfo(suite).size()) / 1e6, u"MB"_s, 2);
}

} // namespace asmheat::bench
