#include "core/read/jmh/run_parser.h"

#include "core/read/jmh/fork_assignment.h"
#include "core/read/jmh/line_cursor.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/listing_parser.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/prose.h"
#include "core/read/jmh/report_parser.h"
#include "core/read/jmh/run_lines.h"
#include "core/read/jmh/snippets.h"
#include "core/read/jmh/stray_digits.h"
#include "core/support/text.h"

#include <tuple>
#include <utility>

namespace asmheat {

namespace {

/// A suite has thousands of benchmarks, nearly all with the set-up of the one before.
void compact(Benchmark& closed, const Setup& earlier)
{
    for (const auto text :
         {&Setup::jmhVersion, &Setup::vmVersion, &Setup::vmInvoker, &Setup::vmOptions, &Setup::blackholeMode}) {
        if (closed.setup.*text == earlier.*text)
            closed.setup.*text = earlier.*text;
    }
    closed.forks.shrink_to_fit();
    for (Fork& each : closed.forks) {
        each.warmups.shrink_to_fit();
        each.iterations.shrink_to_fit();
        if (each.report)
            each.report->regions.shrink_to_fit();
    }
}

/// Follows JMH's account of a run, and hands reports and listings to their own parsers.
class RunParser
{
public:
    RunParser(std::string_view text, PartOfFile part, const Progress& progress)
        : m_text(text)
        , m_part(part)
        , m_cursor(text, part.firstLine, progress)
    {
    }

    ParsedPart run() &&
    {
        while (!m_cursor.atEnd()) {
            const std::string_view line = trimmed(m_cursor.line());
            if (beginsReport(line)) {
                readReport(line);
            } else if (!m_part.isOfOneJvm && isClippedAddressLine(line) && isAboveWholeInstruction(m_cursor)) {
                warn(m_cursor.number(), u"This line has lost its start, so its instruction and heat are left out."_s);
                m_cursor.advance();
            } else if (const auto address = addressOfLine(line)) {
                readListing(*address);
            } else {
                readLine(line);
                m_cursor.advance();
            }
        }
        const bool endsEarly = m_part.isLast && m_isOpen && !m_runs.benchmarks.back().name.isEmpty();
        closeBenchmark(endsEarly);
        if (endsEarly)
            warn(m_cursor.number() - 1, u"The log ends here, before the run was complete."_s);
        return std::move(m_runs);
    }

private:
    /// The benchmark's own output can come between the start of a line and its score.
    enum class Awaited : std::uint8_t { Nothing, Warmup, Iteration, Result };

    void readLine(std::string_view line)
    {
        const bool isOfRun = isRunLine(line);
        if (isOfRun) {
            m_awaited = Awaited::Nothing;
            m_listingHeader.reset();
        } else if (isFence(line)) {
            m_listingHeader.reset();
        }
        if (!isOfRun && !m_listingHeader && !m_part.isOfOneJvm)
            m_interlude.add(m_cursor.line());
        if (isListingHeader(line)) {
            // A method has several header lines, of which `Compiled method` is the first.
            if (!m_listingHeader || line.starts_with("Compiled method"))
                m_listingHeader = m_cursor.mark();
        } else if (line.starts_with('#')) {
            readHeaderLine(line);
        } else if (line.starts_with("Iteration ") && isDigits(before(trimmedLeft(after(line, " ")), ":"))) {
            m_awaited = Awaited::Iteration;
        } else if (line.starts_with("Result \"") || line.starts_with("Result:")) {
            readResultLine(line);
        } else if (line.starts_with("Secondary result \"") && line.ends_with("asm\":")) {
            readReportsName(before(after(line, "\""), ":"));
        } else if (line.starts_with("Secondary result \"")) {
            readSecondaryResult(before(after(line, "\""), "\":"));
        } else if (const auto names = parseScoreTableHeader(line)) {
            readFinalTable(*names);
        } else if (m_isOpen && !m_part.isOfOneJvm && saysHsdisIsMissing(line)) {
            benchmark().setup.lacksDisassembler = true;
        }
        if (isOfRun)
            m_interlude = {};
        if (m_isOpen &&
            (line.contains("<forked VM failed") || (m_awaited != Awaited::Nothing && line.contains("<failure"))))
            markFailure();
        else if (m_awaited != Awaited::Nothing)
            readScore(line);
    }

    void readHeaderLine(std::string_view line)
    {
        if (line.starts_with("# JMH ")) {
            closeBenchmark(false);
            m_header = {};
        }
        if (readSetupLine(line, m_header.setup) || line.starts_with("# Benchmark:")) {
            m_header.top = m_header.top.empty() ? line : m_header.top;
            m_interlude = {};
        }
        if (take(line, "# Benchmark:")) {
            closeBenchmark(false);
            benchmark().name = toText(trimmed(line));
        } else if (take(line, "# Parameters:")) {
            benchmark().parameters = parseParameters(line);
            m_runs.unsettledParameters.emplace_back(countOf(m_runs.benchmarks) - 1, line);
        } else if (take(line, "# Fork:")) {
            if (!m_reports.empty())
                closeBenchmark(false);
            benchmark().forks.push_back({.number = leadingInteger(line), .line = m_cursor.number()});
            benchmark().setup.isUnforked = line.contains("N/A");
            m_listed = {};
            m_isWarmupFork = false;
        } else if (line.starts_with("# Warmup Fork:")) {
            ++benchmark().warmupForks;
            m_isWarmupFork = true;
        } else if (take(line, "# Measurement:")) {
            m_header.iterations = leadingInteger(line).value_or(0);
        } else if (take(line, "# Run progress:")) {
            readProgress(trimmedLeft(line));
        } else if (line.starts_with("# Preparing profilers") || line.starts_with("# Processing profiler")) {
            m_profiler = profilerNamedIn(line);
            benchmark().setup.isProfiled = m_profiler.has_value();
            benchmark().setup.writesJfr = line.contains("AsyncProfiler") || line.contains("JavaFlightRecorderProfiler");
        } else if (line.starts_with("# Warmup Iteration")) {
            m_awaited = Awaited::Warmup;
        } else if (line.starts_with("# Run complete")) {
            closeBenchmark(false);
            if (!m_runs.surroundings.empty())
                m_runs.surroundings.back().endsRun = true;
        }
    }

    void readProgress(std::string_view line)
    {
        const auto percent = takeDecimal(line);
        if (!m_isOpen || !percent)
            return;
        Surroundings& own = m_runs.surroundings.back();
        own.firstProgress = own.firstProgress.value_or(percent->value);
        own.lastProgress = percent->value;
    }

    void readFinalTable(const std::vector<std::string_view>& parameterNames)
    {
        settleParameters(m_runs, parameterNames);
        m_runs.firstTable = m_runs.firstTable.value_or(parameterNames);
        closeBenchmark(false);
        if (m_runs.benchmarks.empty())
            return;
        if (Benchmark& last = m_runs.benchmarks.back(); last.name.isEmpty())
            completeFragment(last, m_hasPrintedName, m_cursor, parameterNames);
        if (Surroundings& last = m_runs.surroundings.back(); last.endsRun && last.finalTable.empty())
            last.finalTable = m_text.substr(m_cursor.mark().offset);
    }

    /// JMH prints this name once, above all of a benchmark's reports.
    void readReportsName(std::string_view name)
    {
        if (m_isOpen && !m_reports.empty())
            closeBenchmark(false);
        nameResult(name);
        m_hasAnnouncedReports = true;
    }

    /// Someone's words stand between a run and the next code, where JMH would have announced that run's reports.
    bool isPastedBelowRun() const
    {
        const Benchmark& open = m_runs.benchmarks.back();
        const bool isRun = !open.name.isEmpty() || (!open.forks.empty() && open.forks.back().number);
        return isRun && m_interlude.isByAuthor() && m_reports.empty() && !m_hasAnnouncedReports;
    }

    void readReport(std::string_view line)
    {
        if (m_isOpen && (isPastedBelowRun() || reportBeginsSnippet(benchmark(), m_reports, line, m_interlude)))
            closeBenchmark(false);
        benchmark();
        Report& report = m_reports.emplace_back(parseReport(m_cursor));
        report.profiler = m_profiler.value_or(report.profiler);
        m_listed = {};
        for (const Region& region : report.regions)
            m_listed.percent += percentIn(report, region);
        m_awaited = Awaited::Nothing;
        m_listingHeader.reset();
        m_interlude = {};
    }

    void readResultLine(std::string_view line)
    {
        // Without headers, a second result is the only sign of the next benchmark.
        if (m_isOpen && (!m_reports.empty() || (benchmark().name.isEmpty() && benchmark().score)))
            closeBenchmark(false);
        m_resultName = before(after(line, "\""), "\"");
        m_awaited = Awaited::Result;
    }

    /// The files that a profiler wrote follow its heading, one to a line.
    void readJfrPath(LineCursor ahead)
    {
        for (ahead.advance(); !ahead.atEnd() && ahead.line().starts_with("  "); ahead.advance()) {
            if (const std::string_view path = trimmed(ahead.line()); path.ends_with(".jfr"))
                benchmark().jfrPath = toText(path).replace(u'\\', u'/');
        }
    }

    /// Its figure is on the next line.
    void readSecondaryResult(std::string_view label)
    {
        LineCursor ahead = m_cursor;
        ahead.advance();
        const QString name = secondaryNameIn(label);
        if (m_isOpen && !ahead.atEnd() && ahead.line().contains(" profiler results:"))
            readJfrPath(ahead);
        const auto parsed = ahead.atEnd() ? std::nullopt : parseScoreLine(trimmed(ahead.line()), Units::Any);
        if (!m_isOpen || !parsed || name.isEmpty())
            return;
        Score& score = benchmark().secondaryResults.emplace_back(name, parsed->score, toText(parsed->unit)).score;
        // For a sum or an extreme, JMH prints its smallest step where it has no error.
        if (ahead.line().contains("[Sum]") || ahead.line().contains("imum]"))
            score.error.reset();
    }

    void readScore(std::string_view line)
    {
        const auto parsed = parseScoreLine(line);
        if (!parsed)
            return;
        benchmark().unit = toText(parsed->unit);
        if (m_awaited == Awaited::Result) {
            benchmark().score = parsed->score;
            nameResult(m_resultName);
        } else if (!m_isWarmupFork) {
            (m_awaited == Awaited::Warmup ? fork().warmups : fork().iterations).push_back(parsed->score);
        }
        m_awaited = Awaited::Nothing;
    }

    void nameResult(std::string_view name)
    {
        if (benchmark().resultName.isEmpty() && !name.contains('"')) {
            benchmark().resultName = toText(name);
            m_hasPrintedName = true;
        }
    }

    void markFailure()
    {
        m_awaited = Awaited::Nothing;
        if (m_isWarmupFork || std::exchange(fork().failed, true))
            return;
        const QString number = fork().number ? QString::number(fork().number.value_or(0)) : QString();
        warn(m_cursor.number(), u"Fork %1 failed."_s.arg(number).simplified());
    }

    void readListing(Address address)
    {
        const LineCursor::Mark first = m_cursor.mark();
        const LineCursor::Mark header = std::exchange(m_listingHeader, {}).value_or(first);
        if (m_isWarmupFork) {
            Report discarded;
            parseBareListing(m_cursor, header, discarded);
        } else if (!m_isOpen || (isPastedBelowRun() && !mayBeOutputOfFork()) || !addListing(header, address)) {
            closeBenchmark(false);
            openBenchmark(header);
            m_cursor.moveTo(first);
            addListing(header, address);
        }
        m_interlude = {};
        readScoreAmong(m_cursor.between(first, m_cursor.mark()));
    }

    /// For the listing at the cursor. A running fork prints no heat, and what reads as prose may be its own.
    bool mayBeOutputOfFork() const
    {
        const Benchmark& open = m_runs.benchmarks.back();
        if (!m_reports.empty() || open.forks.empty() || !open.forks.back().number || open.score || m_interlude.hasFence)
            return false;
        return !m_interlude.isByAuthor() || !showsHeatSoon(m_cursor);
    }

    /// It adds nothing if the listing begins a snippet of its own.
    bool addListing(LineCursor::Mark header, Address address)
    {
        const bool isOfRunningFork = mayBeOutputOfFork();
        // After the reports, a listing is no longer the last fork's output.
        Report& report = m_reports.empty() ? profileOf(fork()) : m_reports.back();
        const bool hasHeader = header.number < m_cursor.number();
        const auto earlier = std::tuple(report.events, report.counts, report.resolution);
        const std::size_t regions = report.regions.size();
        parseBareListing(m_cursor, header, report);
        if (report.regions.size() == regions || m_part.isOfOneJvm || (isOfRunningFork && report.events.empty()))
            return true;

        const Address distance = distanceBetween(m_listed.lastAddress.value_or(address), address);
        m_listed = {m_listed.percent + percentIn(report, report.regions.back()), address};
        if (!listingBeginsSnippet(report, {m_listed.percent, distance, hasHeader}, m_interlude))
            return true;
        report.regions.pop_back();
        std::tie(report.events, report.counts, report.resolution) = earlier;
        return false;
    }

    /// Where the JVM prints while JMH does, a score can land between two instructions.
    void readScoreAmong(std::string_view listing)
    {
        while (!listing.empty() && m_awaited != Awaited::Nothing) {
            const std::string_view line = takeLine(listing);
            if (!line.empty() && isDigit(line.front()) && !isAddressLine(line))
                readScore(line);
        }
    }

    void warnOfLostIterations(const Benchmark& closed)
    {
        for (const Fork& each : closed.forks) {
            if (each.report && each.number && !each.failed && countOf(each.iterations) < m_plannedIterations)
                warn(each.line,
                     u"Only %1 of this fork's %2 can be read, since the JVM's output is mixed into JMH's."_s.arg(
                         QString::number(each.iterations.size()), counted(m_plannedIterations, u"iteration")));
        }
    }

    Report& profileOf(Fork& owner) const
    {
        return owner.report ? *owner.report : owner.report.emplace(Report{.line = m_cursor.number()});
    }

    /// The open benchmark. Lines that come without a header open a nameless one.
    Benchmark& benchmark()
    {
        if (!m_isOpen)
            openBenchmark(m_cursor.mark());
        return m_runs.benchmarks.back();
    }

    void openBenchmark(LineCursor::Mark top)
    {
        // Headers that someone's words part from the code are of another run.
        if (m_interlude.isByAuthor() || m_header.top.empty())
            m_header = {.top = m_text.substr(top.offset)};
        m_runs.benchmarks.push_back({.line = m_cursor.number(), .setup = std::move(m_header.setup)});
        m_runs.surroundings.push_back({.top = m_header.top});
        m_plannedIterations = m_header.iterations;
        m_header = {};
        m_listed = {};
        m_hasPrintedName = false;
        m_hasAnnouncedReports = false;
        m_isOpen = true;
    }

    Fork& fork()
    {
        auto& forks = benchmark().forks;
        return forks.empty() ? forks.emplace_back(Fork{.line = m_cursor.number()}) : forks.back();
    }

    void closeBenchmark(bool endsEarly)
    {
        if (!std::exchange(m_isOpen, false))
            return;
        Benchmark& closed = m_runs.benchmarks.back();
        if (closed.score)
            warnOfLostIterations(closed);
        if (closed.name.isEmpty() && !m_reports.empty())
            detachBareListings(closed, m_reports);
        if (auto message = assignReports(closed, std::exchange(m_reports, {}), endsEarly))
            m_runs.messages.push_back(std::move(*message));
        if (closed.name.isEmpty() && closed.resultName.isEmpty() && !m_part.isOfOneJvm)
            closed.resultName = benchmarkMeasuredIn(closed);
        if (auto message = mendStrayDigits(closed, m_plannedIterations))
            m_runs.messages.push_back(std::move(*message));
        scoreForks(closed);
        compact(closed, m_runs.benchmarks[std::max(0, countOf(m_runs.benchmarks) - 2)].setup);
        m_isWarmupFork = false;
        m_profiler.reset();
    }

    void warn(int line, const QString& text) { m_runs.messages.push_back({.line = line, .text = text}); }

    /// The lines that come before a benchmark's name.
    struct Header
    {
        std::string_view top;
        Setup setup;
        int iterations = 0;
    };

    /// Of the report that listings are added to.
    struct Listed
    {
        double percent = 0;
        std::optional<Address> lastAddress;
    };

    std::string_view m_text;
    PartOfFile m_part;
    ParsedPart m_runs;
    LineCursor m_cursor;
    /// For the next benchmark.
    Header m_header;
    /// Since the last line of a run, report or listing.
    Interlude m_interlude;
    Listed m_listed;
    std::optional<Profiler> m_profiler;
    int m_plannedIterations = 0;
    bool m_hasAnnouncedReports = false;
    bool m_hasPrintedName = false;
    std::vector<Report> m_reports;

    std::optional<LineCursor::Mark> m_listingHeader;
    std::string_view m_resultName;
    Awaited m_awaited = Awaited::Nothing;
    bool m_isOpen = false;
    bool m_isWarmupFork = false;
};

} // namespace

ParsedPart parseRuns(std::string_view text, PartOfFile part, const Progress& progress)
{
    return RunParser(text, part, progress).run();
}

void settleParameters(ParsedPart& runs, std::span<const std::string_view> names)
{
    for (const auto& [index, text] : std::exchange(runs.unsettledParameters, {})) {
        if (auto settled = parseParameters(text, names); !settled.empty())
            runs.benchmarks[index].parameters = std::move(settled);
    }
}

} // namespace asmheat
