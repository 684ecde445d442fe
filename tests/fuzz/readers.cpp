// Feeds the readers a JFR file, or a log and, after form feeds, its saved log and its samples. `./dev fuzz` runs it.

#include "core/output/dump.h"
#include "core/output/text_rows.h"
#include "core/pages/overview.h"
#include "core/read/jfr/events.h"
#include "core/read/load.h"
#include "core/read/saved/samples.h"
#include "core/read/saved/saved_log.h"

#include <QBuffer>
#include <QCoreApplication>

namespace asmheat::test {

namespace {

void lookAt(const LogPtr& log)
{
    QBuffer sink;
    sink.open(QIODevice::WriteOnly);
    writeDump(log, {}, sink);
    for (const int benchmark : indicesOf(log->benchmarks))
        overviewOf(log, benchmark);
    for (const ForkRef& fork : forksOf(log)) {
        for (const ListingPtr& listing : listingsOf(fork)) {
            const RowTable table(listing, {});
            rowsAsText(table, {0, table.rowCount()});
        }
    }
}

void read(const QByteArrayList& parts)
{
    const auto parsed = parseLog(QString(), parts.front());
    if (!parsed)
        return;
    const Log& first = **parsed;
    const auto log =
        std::make_shared<Log>(first.name, first.text, first.buffers, first.hasHex, QStringList(), first.benchmarks);
    auto& forks = log->benchmarks.back().forks;
    if (parts.size() > 1 && !forks.empty() && forks.back().report) {
        Report& report = *forks.back().report;
        const bool hasMethods = parseLog(QString(), parts[1])
                                    .and_then([&](const LogPtr& saved) { return addMethods(report, saved); })
                                    .has_value();
        if (applySamples(report, parseSamples(QByteArrayView(parts.back()))) || hasMethods)
            settleRecoveredCode(report);
    }
    lookAt(log);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    static const QCoreApplication application(*argc, *argv);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const QByteArray bytes = QByteArrayView(data, static_cast<qsizetype>(size)).toByteArray();
    read(looksLikeJfr(QByteArrayView(bytes)) ? QByteArrayList{bytes} : bytes.split('\f'));
    return 0;
}

} // namespace asmheat::test
