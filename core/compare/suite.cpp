#include "core/compare/suite.h"

#include "core/compare/pairing.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"

#include <QSet>

namespace asmheat {
namespace {

/// The items of each key, in the order in which the keys first come.
std::vector<std::vector<int>> groupedBy(const std::vector<int>& items, const std::function<QString(int)>& keyOf)
{
    std::vector<std::vector<int>> groups;
    std::map<QString, int> numbers;
    for (const int item : items) {
        const auto [found, isNew] = numbers.try_emplace(keyOf(item), countOf(groups));
        (isNew ? groups.emplace_back() : groups[found->second]).push_back(item);
    }
    return groups;
}

/// Of the numeric parameters, the one with most values is the axis.
Suite::Family familyOf(const Log& log, const std::vector<int>& members)
{
    QStringList names;
    std::map<QString, QSet<QString>> values;
    for (const int index : members) {
        for (const auto& [name, value] : log.benchmarks[index].parameters) {
            if (!values.contains(name))
                names << name;
            values[name] << value;
        }
    }
    names.removeIf([&values](const QString& name) { return values[name].size() < 2; });
    const auto isNumber = [](const QString& text) {
        bool isValid = false;
        return std::isfinite(text.toDouble(&isValid)) && isValid;
    };
    const auto pointsOf = [&](const QString& name) {
        return std::ranges::all_of(values[name], isNumber) ? values[name].size() : 0;
    };
    std::ranges::stable_sort(names, {}, pointsOf);
    return {.varying = names, .hasAxis = !names.isEmpty() && pointsOf(names.back()) > 0};
}

void addGroup(Suite& suite, const LogPtr& log, std::vector<int> members)
{
    const Benchmark& first = log->benchmarks[members.front()];
    std::ranges::stable_sort(members, {}, [&](int index) {
        const auto score = estimateOf(log->benchmarks[index]).and_then([&](const Estimate& each) {
            return scoreInUnitOf(first, log->benchmarks[index], each.mean);
        });
        return std::pair(!score, (isHigherBetter(first) ? -1 : 1) * score.value_or(0));
    });
    const IndexRange group{countOf(suite.rows), countOf(suite.rows) + countOf(members)};
    suite.families.back().groups.push_back(group);
    suite.rows.push_back({{Place{log, members.front()}}});
    for (const int index : members | std::views::drop(1))
        suite.rows.push_back({{Place{log, index}},
                              Place{log, members.front()},
                              timeRatioOf(log->benchmarks[members.front()], log->benchmarks[index])});
}

void correctRows(std::span<Suite::Row> rows)
{
    std::vector<TimeRatio*> ratios;
    for (Suite::Row& row : rows) {
        if (row.ratio)
            ratios.push_back(&*row.ratio);
    }
    correctForMany(std::move(ratios));
}

void rankBenchmarks(Suite& suite)
{
    const auto& [log, benchmarks] = suite.runs.front();
    const auto familyKey = [&log](int index) {
        const Benchmark& benchmark = log->benchmarks[index];
        return u"%1 %2 %3"_s.arg(QString::number(benchmark.run.number), benchmark.name.section(u'.', 0, -2),
                                 modeText(benchmark));
    };
    for (const std::vector<int>& members : groupedBy(benchmarks, familyKey)) {
        const Suite::Family& family = suite.families.emplace_back(familyOf(*log, members));
        const auto valuesOf = [&](int index, qsizetype count) {
            const auto valueFor = [&](const QString& name) { return valueOfParameter(log->benchmarks[index], name); };
            return mapped(family.varying.first(count), valueFor).join(u'\n');
        };
        for (std::vector<int>& line : groupedBy(members, [&](int index) {
                 return valuesOf(index, family.varying.size() - (family.hasAxis ? 1 : 0));
             })) {
            if (family.hasAxis)
                std::ranges::stable_sort(line, {}, [&](int index) {
                    return valueOfParameter(log->benchmarks[index], family.varying.back()).toDouble();
                });
            for (std::vector<int>& group :
                 groupedBy(line, [&](int index) { return valuesOf(index, family.varying.size()); })) {
                addGroup(suite, log, std::move(group));
                correctRows(std::span(suite.rows).subspan(family.groups.back().begin));
            }
        }
    }
}

void followBenchmarks(Suite& suite, bool keepsNew)
{
    const SuiteRun& first = suite.runs.front();
    const auto addRow = [&suite]() -> Suite::Row& {
        return suite.rows.emplace_back(std::vector<std::optional<Place>>(suite.runs.size()));
    };
    for (const int index : first.benchmarks)
        addRow().places.front() = Place{first.log, index};
    std::map<QString, int> rowOfNew;
    for (const int number : indicesOf(suite.runs) | std::views::drop(1)) {
        const SuiteRun& run = suite.runs[number];
        // The pairs begin with those of the first run, in its order.
        for (int row = 0;
             const BenchmarkPair& pair : pairBenchmarks(*first.log, first.benchmarks, *run.log, run.benchmarks)) {
            const auto place = pair.right.transform([&run](int index) { return Place{run.log, index}; });
            if (pair.left) {
                suite.rows[row++].places[number] = place;
            } else if (keepsNew && place) {
                const Benchmark& benchmark = Suite::benchmarkAt(*place);
                const auto [known, isNew] = rowOfNew.try_emplace(
                    dotted({benchmark.name, modeText(benchmark), parametersText(benchmark)}), countOf(suite.rows));
                (isNew || suite.rows[known->second].places[number] ? addRow() : suite.rows[known->second])
                    .places[number] = place;
            }
        }
    }
    for (Suite::Row& row : suite.rows) {
        const auto earliest = std::ranges::find_if(row.places, &std::optional<Place>::has_value);
        if (!row.places.back() || earliest + 1 == row.places.end())
            continue;
        row.against = *earliest;
        row.ratio = timeRatioOf(Suite::benchmarkAt(earliest->value_or(Place())), row.benchmark());
    }
    correctRows(suite.rows);
}

} // namespace

std::vector<SuiteRun> runsIn(const SuiteRun& whole)
{
    const Log& log = *whole.log;
    std::vector<SuiteRun> runs;
    for (std::vector<int>& members :
         groupedBy(whole.benchmarks, [&log](int index) { return QString::number(log.benchmarks[index].run.number); }))
        runs.push_back({whole.log, std::move(members)});
    const auto repeatsFirst = [&](const SuiteRun& run) {
        return std::ranges::any_of(
            pairBenchmarks(log, runs.front().benchmarks, log, run.benchmarks), [&log](const BenchmarkPair& pair) {
                return pair.left && pair.right && areNamesakes(log.benchmarks[*pair.left], log.benchmarks[*pair.right]);
            });
    };
    return runs.size() > 1 && std::ranges::all_of(runs | std::views::drop(1), repeatsFirst) ? runs : std::vector{whole};
}

Suite::Suite(std::vector<SuiteRun> ofRuns, bool keepsNew)
    : runs(std::move(ofRuns))
{
    if (runs.size() == 1)
        rankBenchmarks(*this);
    else
        followBenchmarks(*this, keepsNew);
}

const Place& Suite::Row::place() const
{
    return *std::ranges::find_last_if(places, &std::optional<Place>::has_value).front();
}

QString valueOfParameter(const Benchmark& benchmark, const QString& name)
{
    const auto found = std::ranges::find(benchmark.parameters, name, &Parameter::name);
    return found == benchmark.parameters.end() ? QString() : found->value;
}

} // namespace asmheat
