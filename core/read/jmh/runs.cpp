#include "core/read/jmh/runs.h"

#include "core/read/jmh/fork_assignment.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/prose.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <QSet>

#include <map>

namespace asmheat {

namespace {

QString identityOf(const QString& name, const Benchmark& benchmark)
{
    return name + u'\n' + modeText(benchmark) + u'\n' + parametersText(benchmark);
}

QString headingOf(const Surroundings& surroundings, std::string_view text)
{
    return headingAtEndOf(text.substr(0, surroundings.top.data() - text.data()));
}

bool beginsRun(const Benchmark& previous, const Surroundings& above, const Benchmark& benchmark,
               const Surroundings& own, std::string_view text)
{
    if (above.endsRun || benchmark.name.isEmpty())
        return true;
    if (previous.name.isEmpty()) // It may be a run that has lost its top.
        return own.firstProgress.value_or(0) == 0;
    if (own.firstProgress && own.firstProgress < above.lastProgress)
        return true;
    // Where JMH's progress does not show that the run went on, someone's words above the headers part it.
    return own.firstProgress.value_or(0) == 0 && !headingOf(own, text).isEmpty();
}

void scoreFromTable(std::span<Benchmark> run, std::string_view table)
{
    const auto lacksScore = [](const Benchmark& benchmark) { return !benchmark.name.isEmpty() && !benchmark.score; };
    const auto names = parseScoreTableHeader(trimmed(takeLine(table)));
    if (!names || std::ranges::none_of(run, lacksScore))
        return;

    std::multimap<QString, ScoreLine> rows;
    for (auto line = trimmed(takeLine(table)); !line.empty() && !isRunLine(line) && !parseScoreTableHeader(line);
         line = trimmed(takeLine(table))) {
        if (const auto row = parseScoreRow(line, *names)) {
            const Benchmark listed{
                .name = toText(row->name), .parameters = row->parameters, .setup = {.mode = row->mode}};
            rows.emplace(identityOf(classAndMethodOf(listed), listed), row->result);
        }
    }
    for (Benchmark& benchmark : run) {
        const auto [row, end] = rows.equal_range(identityOf(classAndMethodOf(benchmark), benchmark));
        // A benchmark that failed has no row, but a namesake in another package may have.
        const auto hasMeasured = [](const Fork& fork) { return !fork.failed; };
        if (lacksScore(benchmark) && std::distance(row, end) == 1 &&
            std::ranges::any_of(benchmark.forks, hasMeasured)) {
            benchmark.score = row->second.score;
            benchmark.unit = toText(row->second.unit);
            scoreForks(benchmark);
        }
    }
}

/// Some profilers, such as perfnorm, print their figures only there.
void secondaryResultsFromTable(std::span<Benchmark> run, std::string_view table)
{
    const auto names = parseScoreTableHeader(trimmed(takeLine(table)));
    std::map<QString, std::vector<SecondaryResult>> rows;
    for (auto line = trimmed(takeLine(table));
         names && !line.empty() && !isRunLine(line) && !parseScoreTableHeader(line); line = trimmed(takeLine(table))) {
        const QString name = secondaryNameIn(before(line, " "));
        if (const auto row = name.isEmpty() ? std::nullopt : parseScoreRow(line, *names, Units::Any)) {
            const Benchmark listed{
                .name = toText(before(row->name, ":")), .parameters = row->parameters, .setup = {.mode = row->mode}};
            rows[identityOf(classAndMethodOf(listed), listed)].push_back(
                {name, row->result.score, toText(row->result.unit)});
        }
    }
    if (rows.empty())
        return;
    std::map<QString, std::vector<Benchmark*>> namesakes;
    for (Benchmark& benchmark : run)
        namesakes[identityOf(classAndMethodOf(benchmark), benchmark)].push_back(&benchmark);
    for (auto& [identity, results] : rows) {
        if (const std::vector<Benchmark*> own = namesakes[identity];
            own.size() == 1 && results.size() > own.front()->secondaryResults.size())
            own.front()->secondaryResults = std::move(results);
    }
}

} // namespace

void formRuns(std::span<Benchmark> benchmarks, std::span<const Surroundings> surroundings, std::string_view text)
{
    std::vector<IndexRange> runs;
    QSet<QString> inRun;
    for (const int index : indicesOf(benchmarks)) {
        const Benchmark& benchmark = benchmarks[index];
        const QString identity = identityOf(benchmark.name, benchmark);
        if (index == 0 || inRun.contains(identity) ||
            beginsRun(benchmarks[index - 1], surroundings[index - 1], benchmark, surroundings[index], text)) {
            runs.push_back({index, index});
            inRun.clear();
        }
        inRun << identity;
        ++runs.back().end;
    }

    inParallel(countOf(runs), [&](int index) {
        const IndexRange range = runs[index];
        const std::span members = benchmarks.subspan(range.begin, range.size());
        scoreFromTable(members, surroundings[range.last()].finalTable);
        secondaryResultsFromTable(members, surroundings[range.last()].finalTable);
        if (runs.size() == 1)
            return;
        const QString heading = headingOf(surroundings[range.begin], text);
        for (Benchmark& benchmark : members)
            benchmark.run = {.number = index + 1, .heading = heading, .isOneOfSeveral = true};
    });
}

} // namespace asmheat
