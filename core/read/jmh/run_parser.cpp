#include "core/read/jmh/run_parser.h"

#include "core/read/jmh/fork_assignment.h"
#include "core/read/jmh/line_cursor.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/listing_parser.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/report_parser.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/text.h"

#include <utility>

namespace asmheat {

namespace {

/// Follows JMH's account of a run, and hands reports and listings to their own parsers.
class RunParser
{
public:
    RunParser(std::string_view text, int firstLine, const Progress& progress)
        : m_cursor(text, firstLine, progress)
    {
    }

    ParsedPart run(bool endsTheLog) &&
    {
        while (!m_cursor.atEnd()) {
            const std::string_view line = trimmed(m_cursor.line());
            if (beginsReport(line)) {
                benchmark();
                m_reports.push_back(parseReport(m_cursor));
                m_awaited = Awaited::Nothing;
                m_listingHeader.reset();
            } else if (isAddressLine(line)) {
                readListing();
            } else {
                readLine(line);
                m_cursor.advance();
            }
        }
        const bool endsEarly = endsTheLog && m_isOpen && !m_runs.benchmarks.back().name.isEmpty();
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
        if (isRunLine(line)) {
            m_awaited = Awaited::Nothing;
            m_listingHeader.reset();
        }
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
            nameResult(before(after(line, "\""), ":"));
        } else if (const auto names = parseScoreTableHeader(line)) {
            settleParameters(m_runs, *names);
            m_runs.firstTable = m_runs.firstTable.value_or(*names);
            completeFragment(*names);
        }
        if (m_isOpen &&
            (line.starts_with("<forked VM failed") || (m_awaited != Awaited::Nothing && line.contains("<failure"))))
            markFailure();
        else if (m_awaited != Awaited::Nothing)
            readScore(line);
    }

    void readHeaderLine(std::string_view line)
    {
        if (readSetupLine(line, m_setup))
            return;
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
            m_isWarmupFork = false;
        } else if (line.starts_with("# Warmup Fork:")) {
            m_isWarmupFork = true;
        } else if (line.starts_with("# Warmup Iteration")) {
            m_awaited = Awaited::Warmup;
        } else if (line.starts_with("# Run complete")) {
            closeBenchmark(false);
        }
    }

    void readResultLine(std::string_view line)
    {
        // Without headers, a second result is the only sign of the next benchmark.
        if (m_isOpen && benchmark().name.isEmpty() && (benchmark().score || !m_reports.empty()))
            closeBenchmark(false);
        m_resultName = before(after(line, "\""), "\"");
        m_awaited = Awaited::Result;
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

    /// A fragment lacks its header, so its score, mode and parameters come from the final table.
    void completeFragment(std::span<const std::string_view> names)
    {
        if (m_runs.benchmarks.empty() || !m_runs.benchmarks.back().name.isEmpty())
            return;
        closeBenchmark(false);
        Benchmark& fragment = m_runs.benchmarks.back();
        if (const auto row = onlyRowOf(fragment.resultName, names)) {
            fragment.parameters = row->parameters;
            fragment.setup.mode = row->mode;
            fragment.unit = toText(row->result.unit);
            fragment.score = row->result.score;
        }
        // All reports stand between the result's name and the table, so a single one means a single fork.
        if (fragment.score && fragment.forks.size() == 1 && !fragment.forks.front().score)
            fragment.forks.front().score = fragment.score->value;
    }

    /// Of the table that begins on this line.
    std::optional<ScoreRow> onlyRowOf(const QString& name, std::span<const std::string_view> names) const
    {
        std::vector<ScoreRow> fitting;
        LineCursor ahead = m_cursor;
        for (ahead.advance(); !ahead.atEnd() && !parseScoreTableHeader(trimmed(ahead.line())); ahead.advance()) {
            auto row = parseScoreRow(ahead.line(), names);
            if (row && (u'.' + name).endsWith(u'.' + toText(row->name)))
                fitting.push_back(std::move(*row));
        }
        return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
    }

    void nameResult(std::string_view name)
    {
        if (benchmark().resultName.isEmpty() && !name.contains('"'))
            benchmark().resultName = toText(name);
    }

    void markFailure()
    {
        m_awaited = Awaited::Nothing;
        if (m_isWarmupFork || std::exchange(fork().failed, true))
            return;
        const QString number = fork().number ? QString::number(fork().number.value_or(0)) : QString();
        warn(m_cursor.number(), u"Fork %1 failed."_s.arg(number).simplified());
    }

    void readListing()
    {
        // After the reports, a listing is no longer the last fork's output.
        Profile& profile = m_reports.empty() ? profileOf(fork()) : m_reports.back();
        parseBareListing(m_cursor, m_listingHeader.value_or(m_cursor.mark()), profile);
        m_listingHeader.reset();
    }

    Profile& profileOf(Fork& owner) const
    {
        return owner.profile ? *owner.profile : owner.profile.emplace(Profile{.line = m_cursor.number()});
    }

    /// The open benchmark. Lines that come without a header open a nameless one.
    Benchmark& benchmark()
    {
        if (!std::exchange(m_isOpen, true))
            m_runs.benchmarks.push_back({.line = m_cursor.number(), .setup = std::exchange(m_setup, {})});
        return m_runs.benchmarks.back();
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
        if (closed.name.isEmpty() && !m_reports.empty())
            detachBareListings(closed);
        if (auto message = assignReports(closed, std::exchange(m_reports, {}), endsEarly))
            m_runs.messages.push_back(std::move(*message));
        scoreForks(closed);
        compact(closed);
        m_isWarmupFork = false;
    }

    /// A suite has thousands of benchmarks, nearly all with the set-up of the one before.
    void compact(Benchmark& closed) const
    {
        const Setup& earlier = m_runs.benchmarks[std::max(0, countOf(m_runs.benchmarks) - 2)].setup;
        for (const auto text :
             {&Setup::jmhVersion, &Setup::vmVersion, &Setup::vmInvoker, &Setup::vmOptions, &Setup::blackholeMode}) {
            if (closed.setup.*text == earlier.*text)
                closed.setup.*text = earlier.*text;
        }
        closed.forks.shrink_to_fit();
        for (Fork& each : closed.forks) {
            each.warmups.shrink_to_fit();
            each.iterations.shrink_to_fit();
            if (each.profile)
                each.profile->regions.shrink_to_fit();
        }
    }

    /// A fragment's listings make a fork that never ran: it must not be counted against the reports.
    void detachBareListings(Benchmark& fragment)
    {
        auto& forks = fragment.forks;
        if (forks.size() != 1 || forks.front().number || !forks.front().iterations.empty())
            return;
        Profile listings = std::move(forks.front().profile).value_or(Profile());
        Profile& report = m_reports.front();
        const bool lacksItsTop = !report.threshold && (report.regions.empty() || report.regions.front().rank > 1);
        if (lacksItsTop) {
            report.events.resize(std::max(report.events.size(), listings.events.size()));
            std::ranges::move(listings.regions, std::inserter(report.regions, report.regions.begin()));
        } else if (!listings.regions.empty()) {
            m_reports.insert(m_reports.begin(), std::move(listings));
        }
        forks.clear();
    }

    void warn(int line, const QString& text) { m_runs.messages.push_back({.line = line, .text = text}); }

    ParsedPart m_runs;
    LineCursor m_cursor;
    /// For the next benchmark: these lines come before its name.
    Setup m_setup;
    std::vector<Profile> m_reports;

    std::optional<LineCursor::Mark> m_listingHeader;
    std::string_view m_resultName;
    Awaited m_awaited = Awaited::Nothing;
    bool m_isOpen = false;
    bool m_isWarmupFork = false;
};

} // namespace

ParsedPart parseRuns(std::string_view text, int firstLine, bool endsTheLog, const Progress& progress)
{
    return RunParser(text, firstLine, progress).run(endsTheLog);
}

void settleParameters(ParsedPart& runs, std::span<const std::string_view> names)
{
    for (const auto& [index, text] : std::exchange(runs.unsettledParameters, {})) {
        if (auto settled = parseParameters(text, names); !settled.empty())
            runs.benchmarks[index].parameters = std::move(settled);
    }
}

} // namespace asmheat
