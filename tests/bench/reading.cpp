#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QFileInfo>

namespace asmheat::bench {

void benchReading(Bench& bench)
{
    const QStringList checking = programCommand(u"asmheat"_s, {u"check"_s, bench.suite()});
    const auto [check, hashing] = millisecondsOf(running(checking), running({u"md5sum"_s, bench.suite()}));
    bench.report(u"check, 200 MB"_s, check, u"md5sum"_s, hashing, u"ms"_s, 2);
    bench.report(u"the same: memory"_s, peakMegabytesOf(checking), u"the file"_s,
                 static_cast<double>(QFileInfo(bench.suite()).size()) / 1e6, u"MB"_s, 1.6);
}

} // namespace asmheat::bench
