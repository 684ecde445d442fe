#include "core/read/jmh/snippets.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

constexpr int mostLinesAhead = 20;

std::optional<ScoreRow> onlyRowOf(const QString& name, LineCursor table, std::span<const std::string_view> names)
{
    std::vector<ScoreRow> fitting;
    for (table.advance(); !table.atEnd() && !parseScoreTableHeader(trimmed(table.line())); table.advance()) {
        auto row = parseScoreRow(table.line(), names);
        if (row && (u'.' + name).endsWith(u'.' + toText(row->name)))
            fitting.push_back(std::move(*row));
    }
    return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

} // namespace

bool reportBeginsSnippet(const Benchmark& open, std::span<const Report> reports, std::string_view firstLine,
                         const Interlude& above)
{
    const auto hasRun = [](const Fork& fork) { return fork.number || !fork.iterations.empty(); };
    const auto forks = std::ranges::count_if(open.forks, hasRun);
    const bool isNamed = !open.name.isEmpty() || !open.resultName.isEmpty();
    if (countOf(reports) < forks || (reports.empty() && (isNamed || open.forks.empty())))
        return false;

    const std::string_view banner = bannerTitle(firstLine).value_or(std::string_view());
    const bool isTable = !banner.empty() && !banner.starts_with("Hottest Region ");
    if (isTable && reports.empty())
        return false;
    // JMH begins each fork's report with lines of its own, so a bare first region is something that was pasted.
    const bool isPasted = banner == "Hottest Region 1" && (forks > 0 || !isNamed);
    return above.isByAuthor() || isPasted || (!banner.empty() && !isNamed && !reports.empty());
}

bool listingBeginsSnippet(const Report& report, ListingEvidence evidence, const Interlude& above)
{
    // HotSpot's limit for the code cache is half of this.
    constexpr Address largestCodeCache = Address{1} << 32;
    if (report.regions.size() < 2)
        return false;
    const Region& listing = report.regions.back();
    const Region& previous = report.regions[report.regions.size() - 2];
    if (above.hasFence || exceedsWholeProfile(evidence.percent) || evidence.distance > largestCodeCache)
        return true;
    // Between the methods of PrintAssembly, what reads as prose is most likely the program's output.
    const bool isOfPrintAssembly = report.events.empty() && evidence.hasHeader;
    return isOfPrintAssembly ? above.hasLabel && listing.origin.method == previous.origin.method : above.isByAuthor();
}

double percentIn(const Report& report, const Region& region)
{
    return report.counts == Counts::Percent ? valueOf(region.totalOrSum()) : 0;
}

QString benchmarkMeasuredIn(const Benchmark& fragment)
{
    static const QRegularExpression loop(uR"(^(.*?)(?:jmh_)?generated\.(\w+)_(\w+)_jmhTest::\3_[a-z]+_jmhStub$)"_s);
    QString name;
    for (const Fork& fork : fragment.forks) {
        for (const Region& region : fork.report ? std::span(fork.report->regions) : std::span<const Region>()) {
            if (!region.origin.method.name().endsWith("_jmhStub"_L1))
                continue;
            const QRegularExpressionMatch match = loop.match(region.origin.method.name());
            const QString own = match.captured(1) + match.captured(2) + u'.' + match.captured(3);
            if (!match.hasMatch() || (!name.isEmpty() && own != name))
                return {};
            name = own;
        }
    }
    return name;
}

void completeFragment(Benchmark& fragment, bool hasPrintedName, LineCursor table,
                      std::span<const std::string_view> parameterNames)
{
    if (const auto row =
            hasPrintedName ? onlyRowOf(fragment.resultName, std::move(table), parameterNames) : std::nullopt) {
        fragment.parameters = row->parameters;
        fragment.setup.mode = row->mode;
        fragment.unit = toText(row->result.unit);
        fragment.score = row->result.score;
    }
    // All reports stand between the result's name and the table, so a single one means a single fork.
    if (fragment.score && fragment.forks.size() == 1 && !fragment.forks.front().score)
        fragment.forks.front().score = fragment.score->value;
}

void detachBareListings(Benchmark& fragment, std::vector<Report>& reports)
{
    auto& forks = fragment.forks;
    if (forks.size() != 1 || forks.front().number || !forks.front().iterations.empty())
        return;
    Report listings = std::move(forks.front().report).value_or(Report());
    Report& report = reports.front();
    const bool lacksItsTop = !report.threshold && (report.regions.empty() || report.regions.front().rank > 1);
    if (lacksItsTop) {
        report.events.resize(std::max(report.events.size(), listings.events.size()));
        std::ranges::move(listings.regions, std::inserter(report.regions, report.regions.begin()));
    } else if (!listings.regions.empty()) {
        reports.insert(reports.begin(), std::move(listings));
    }
    forks.clear();
}

bool isAboveWholeInstruction(LineCursor cursor)
{
    for (int lines = 0; lines < mostLinesAhead && !cursor.atEnd(); ++lines) {
        cursor.advance();
        if (isAddressLine(cursor.line()))
            return !isClippedAddressLine(cursor.line());
    }
    return false;
}

bool showsHeatSoon(LineCursor cursor)
{
    for (int lines = 0; lines < mostLinesAhead && !cursor.atEnd(); ++lines, cursor.advance()) {
        if (before(cursor.line(), "0x").contains('%') && isAddressLine(cursor.line()))
            return true;
    }
    return false;
}

} // namespace asmheat
