#include "app/commands/gate.h"

#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {
namespace {

QString rowTitle(const Suite::Row& row)
{
    return (benchmarkTitle(row.benchmark()) + u' ' + parametersText(row.benchmark())).trimmed();
}

/// Empty where every run that has the benchmark measured it.
QString whyUnmeasured(const Suite::Row& row)
{
    for (const auto& place : row.places) {
        if (place && (std::ranges::any_of(Suite::benchmarkAt(*place).forks, &Fork::failed) ||
                      !estimateOf(Suite::benchmarkAt(*place))))
            return u"%1 failed or has no score in %2."_s.arg(rowTitle(row), logTitle(*place->log));
    }
    return row.against && !row.ratio ? u"The scores of %1 cannot be compared."_s.arg(rowTitle(row)) : QString();
}

} // namespace

void addGateOptions(QCommandLineParser& parser)
{
    parser.addOptions(
        {{u"fail-if-slower"_s, u"Exit with 3 if a benchmark is clearly slower, by more than this."_s, u"PERCENT"_s},
         {u"markdown"_s, u"Print what changed as a comment for a pull request."_s}});
}

OrExit<std::optional<double>> allowedSlowdownIn(const QCommandLineParser& parser)
{
    return numberIn(parser, u"fail-if-slower"_s, u"a number of percent, such as 5"_s, u"%"_s);
}

ExitStatus judgeRows(std::span<const Suite::Row> rows, double allowedPercent)
{
    ExitStatus status = ExitStatus::Success;
    bool hasFailed = false;
    for (const Suite::Row& row : rows) {
        if (const QString why = whyUnmeasured(row); !why.isEmpty()) {
            printError({.cause = why});
            hasFailed = true;
        } else if (row.ratio && row.ratio->verdict == TimeRatio::Verdict::Slower &&
                   row.ratio->value > 1 + allowedPercent / 100) {
            printRemark(u"asmheat: %1 takes %2 times as long, which is over the limit of %3%."_s.arg(
                rowTitle(row), factorText(row.ratio->value), QString::number(allowedPercent)));
            status = ExitStatus::Slower;
        }
    }
    if (std::ranges::none_of(rows, [](const Suite::Row& row) { return row.against.has_value(); }))
        return printError({.cause = u"The two sides have no benchmark in common, so nothing was compared."_s});
    return hasFailed ? ExitStatus::Failure : status;
}

} // namespace asmheat
