#include "core/read/jmh/report_parser.h"

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/listing_parser.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/prose.h"
#include "core/read/jmh/snippets.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// In the order in which JMH prints them, so a step back means that the next report has begun.
enum class Section : std::uint8_t { Capture, Legend, Threshold, Region, HottestRegions, HottestMethods, Sources };

std::optional<Section> sectionOf(std::string_view line)
{
    if (const auto title = bannerTitle(line)) {
        if (title->starts_with("Hottest Region "))
            return Section::Region;
        if (title->starts_with("Hottest Regions"))
            return Section::HottestRegions;
        if (title->starts_with("Hottest Methods"))
            return Section::HottestMethods;
        if (title->starts_with("Distribution by"))
            return Section::Sources;
        return std::nullopt; // `-prof stack` prints such banners too.
    }
    if (line.starts_with("PrintAssembly processed") || line.starts_with("PrintAssembly skipped") ||
        line.starts_with("ERROR: No address lines"))
        return Section::Capture;
    if (line.starts_with("Perf output processed") || line.starts_with("ERROR: No perf data"))
        return Section::Legend;
    if (line.starts_with("Hottest code regions") || line.starts_with("WARNING: No hottest code region"))
        return Section::Threshold;
    return std::nullopt;
}

/// Those of the first `count` rows in `lines`.
LazyList<std::string_view> labelsIn(std::string_view lines, int count, int mostCells)
{
    return {static_cast<std::size_t>(count), [lines, count, mostCells] {
                HeatColumns columns(mostCells);
                std::vector<std::string_view> labels;
                for (std::string_view rest = lines; !rest.empty() && countOf(labels) < count;) {
                    const std::string_view label = trimmedRight(columns.read(takeLine(rest)));
                    if (columns.hasCells())
                        labels.push_back(label);
                }
                return labels;
            }};
}

/// The rows below the banner at the cursor, up to and including the totals.
SummaryTable parseTable(LineCursor& cursor, Report& report)
{
    SummaryTable table{.line = cursor.number()};
    cursor.advance();
    const LineCursor::Mark top = cursor.mark();
    HeatColumns columns(mostCellsOf(report));
    int rows = 0;
    std::string_view lastLabel;
    bool isClosed = false;
    bool hasTotal = false;
    for (; !cursor.atEnd() && !hasTotal; cursor.advance()) {
        const std::string_view label = trimmedRight(columns.read(cursor.line()));
        if (columns.hasCells() && (cursor.lineIsWhole() || label.ends_with('>'))) {
            columns.keepRow();
            hasTotal = isClosed;
            if (!isClosed) {
                ++rows;
                lastLabel = label;
            }
        } else if (isRule(label)) {
            isClosed = true;
        } else if (!label.empty()) {
            break;
        }
    }
    table.heat = columns.resolve(report).heat;
    if (hasTotal)
        table.total = table.heat.row(rows);
    if (lastLabel.starts_with("<...other")) {
        table.omittedRows = leadingInteger(after(lastLabel, "other")).value_or(0);
        table.omitted = table.heat.row(--rows);
    }
    table.labels = labelsIn(cursor.between(top, cursor.mark()), rows, mostCellsOf(report));
    return table;
}

class ReportParser
{
public:
    explicit ReportParser(LineCursor& cursor)
        : m_cursor(cursor)
        , m_report{.line = cursor.number()}
    {
    }

    Report run() &&
    {
        while (!m_cursor.atEnd() && readNext()) {
        }
        if (m_prose)
            m_cursor.moveTo(*m_prose);
        return std::move(m_report);
    }

private:
    /// Whether the line at the cursor is still of this report.
    bool readNext()
    {
        const std::string_view line = trimmed(m_cursor.line());
        const auto section = sectionOf(line);
        const bool isOwnRemark = isWarning(line) || namesSavedFile(line);
        if (section ? beginsNextReport(*section, line)
                    : isRunLine(line) || (m_section == Section::Sources && !line.empty() && !isOwnRemark))
            return false;
        const bool isListing = !section && (isAddressLine(line) || isListingHeader(line));
        if (isListing && m_prose && !m_report.regions.empty())
            return false;

        const LineCursor::Mark top = m_cursor.mark();
        const std::size_t regions = m_report.regions.size();
        if (section) {
            m_section = section;
            readSection(*section, line);
        } else {
            if (!m_prose && !isOwnRemark && (isProse(m_cursor.line()) || isFence(line)))
                m_prose = top;
            readOtherLine(line);
        }

        if (m_report.regions.size() > regions) {
            m_percent += percentIn(m_report, m_report.regions.back());
            if (regions > 0 && exceedsWholeProfile(m_percent) && (m_prose || isListing)) {
                m_report.regions.pop_back();
                m_cursor.moveTo(top);
                return false;
            }
        }
        if (section || isListing || isOwnRemark)
            m_prose.reset();
        return true;
    }

    static int rankIn(std::string_view banner) { return leadingInteger(after(banner, "Region")).value_or(0); }
    static bool isWarning(std::string_view line) { return line.starts_with("WARNING:") || line.starts_with("ERROR:"); }

    static bool namesSavedFile(std::string_view line)
    {
        return line.starts_with("Perf") && line.contains(" saved to ");
    }

    bool beginsNextReport(Section section, std::string_view line) const
    {
        if (section == Section::Region && m_section == Section::Region)
            return rankIn(line) <= m_lastRank;
        return section <= m_section;
    }

    void readSection(Section section, std::string_view line)
    {
        switch (section) {
        case Section::Capture:
            if (!line.starts_with("PrintAssembly processed"))
                m_report.capture = isWarning(line) ? Capture::NoAddressLines : Capture::Skipped;
            else
                m_report.addressLines = leadingInteger(after(line, ":"));
            readOtherLine(line);
            break;
        case Section::Legend: {
            std::string_view skipped = after(line, "skipped ");
            m_report.skippedSeconds = takeDecimal(skipped).value_or(Decimal()).value;
            m_report.lacksSamples = isWarning(line);
            readOtherLine(line);
            break;
        }
        case Section::Threshold:
            readThreshold(line);
            readOtherLine(line);
            // JMH's advice to lower the threshold cannot help then.
            if (m_report.lacksSamples && line.starts_with("WARNING: No") && !m_report.warnings.empty())
                m_report.warnings.pop_back();
            break;
        case Section::Region:
            m_lastRank = rankIn(line);
            parseRegion(m_cursor, m_lastRank, m_report);
            break;
        case Section::HottestRegions: m_report.hottestRegions = parseTable(m_cursor, m_report); break;
        case Section::HottestMethods: m_report.hottestMethods = parseTable(m_cursor, m_report); break;
        case Section::Sources: m_report.sources = parseTable(m_cursor, m_report); break;
        }
    }

    /// `Hottest code regions (>10.00% "cycles" events):` or `… above the threshold (10.00%) for disassembly.`
    void readThreshold(std::string_view line)
    {
        std::string_view number = after(line, "(");
        take(number, ">");
        if (const auto threshold = takeDecimal(number))
            m_report.threshold = threshold->value;
        if (m_report.events.empty() && line.contains('"'))
            m_report.events.push_back({.name = toText(before(after(line, "\""), "\""))});
    }

    void readOtherLine(std::string_view line)
    {
        if (isWarning(line)) {
            readWarning();
        } else if (isAddressLine(line)) {
            parseBareListing(m_cursor, m_cursor.mark(), m_report);
        } else {
            if (line.starts_with("Column ") && m_report.regions.empty())
                readEvent(after(line, ":"));
            else if (namesSavedFile(line) && !line.contains("binary"))
                m_report.savedPaths << toText(after(line, " saved to "));
            else if (line.starts_with("Unaltered event counts"))
                m_report.counts = Counts::Raw;
            else if (line.starts_with("Event counts are normalized"))
                m_report.counts = Counts::Normalised;
            m_cursor.advance();
        }
    }

    /// `cycles (17014 events)`, or `cycles (cycles:ppp) (17014 events)`
    void readEvent(std::string_view text)
    {
        constexpr int mostEvents = 64;
        const auto open = text.rfind('(');
        if (open == std::string_view::npos || !text.ends_with("events)") || countOf(m_report.events) == mostEvents)
            return;
        m_report.events.push_back({.name = toText(trimmed(before(text, " ("))),
                                   .samples = leadingInteger<std::int64_t>(text.substr(open + 1))});
        const Event& first = m_report.events.front();
        m_report.lacksSamples = first.samples == 0;
        // Only these profilers have such events. Both of macOS have the same, which the run's own lines tell apart.
        if (first.name == "SampledProfile"_L1)
            m_report.profiler = Profiler::Xperf;
        else if (first.name == "sampled_pc"_L1)
            m_report.profiler = Profiler::DTrace;
    }

    /// JMH wraps its warnings over a few lines.
    void readWarning()
    {
        constexpr int mostLines = 6;
        Message warning{.line = m_cursor.number(), .text = u"JMH:"_s};
        std::string_view line = trimmed(after(m_cursor.line(), ":"));
        for (int lines = 0; lines < mostLines && !line.empty(); ++lines) {
            warning.text += u' ' + toText(line);
            m_cursor.advance();
            line = trimmed(m_cursor.line());
            if (sectionOf(line) || isWarning(line) || isRunLine(line) || namesSavedFile(line) || isFence(line))
                break;
        }
        if (m_cursor.number() == warning.line)
            m_cursor.advance();
        else
            m_report.warnings.push_back(std::move(warning));
    }

    LineCursor& m_cursor;
    Report m_report;
    std::optional<Section> m_section;
    int m_lastRank = 0;
    /// The heat of its regions.
    double m_percent = 0;
    /// Where someone's own words begin, if nothing of the report has followed them.
    std::optional<LineCursor::Mark> m_prose;
};

} // namespace

bool beginsReport(std::string_view line)
{
    return sectionOf(line).has_value();
}

Report parseReport(LineCursor& cursor)
{
    return ReportParser(cursor).run();
}

} // namespace asmheat
