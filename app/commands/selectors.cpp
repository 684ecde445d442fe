#include "app/commands/selectors.h"

#include "core/wording/names.h"

namespace asmheat {

namespace {

std::unexpected<ExitStatus> wrongChoice(const QString& cause, const Log& log, const std::ranges::range auto& benchmarks)
{
    QString text = u"%1: %2"_s.arg(log.name, cause);
    for (const int index : benchmarks) {
        const Benchmark& benchmark = log.benchmarks[index];
        text += u"\n  "_s + dotted({runBesideTitle(benchmark),
                                    benchmark.name.isEmpty() ? benchmarkTitle(benchmark) : benchmark.name,
                                    parametersText(benchmark), modeText(benchmark)});
    }
    return wrongUsage(text);
}

int likenessOf(const Benchmark& benchmark, const Benchmark& like)
{
    const auto shared = std::ranges::count_if(benchmark.parameters, [&like](const Parameter& parameter) {
        return std::ranges::contains(like.parameters, parameter);
    });
    return (benchmark.name == like.name ? 1000 : 0) + (benchmark.setup.mode == like.setup.mode ? 1 : 0) +
           static_cast<int>(shared);
}

/// The index of the item with that number, or an error that lists the numbers there are.
OrExit<int> indexOfNumber(const QString& option, const QString& wanted, const QStringList& numbers)
{
    const qsizetype index = numbers.indexOf(wanted);
    if (index >= 0)
        return static_cast<int>(index);
    return wrongUsage(u"--%1 %2 is not in the log, which has: %3."_s.arg(
        option, wanted, numbers.isEmpty() ? u"none"_s : numbers.join(u", ")));
}

/// Within one log, the run that only the other side chooses is not meant for this one, if there is any other.
OrExit<std::vector<int>> candidatesOfLeft(OrExit<std::vector<int>> found, const std::vector<LogPtr>& logs,
                                          const Selector& selector, const Selector& other)
{
    if (!found || logs.front() != logs.back() || selector.choosesRun() || !other.choosesRun())
        return found;
    return other.benchmarksOfRun(*logs.back()).transform([&found](const std::vector<int>& taken) {
        std::vector<int> rest;
        std::ranges::set_difference(*found, taken, std::back_inserter(rest));
        return rest.empty() ? *found : rest;
    });
}

} // namespace

Selector::Selector(QCommandLineParser& parser, QString prefix)
    : m_parser(parser)
    , m_prefix(std::move(prefix))
{
    const auto add = [&](const QString& name, const QString& valueName, const QString& description) {
        parser.addOption(
            {m_prefix + name, m_prefix.isEmpty() ? description : u"The same, for the other side."_s, valueName});
    };
    add(u"run"_s, u"N"_s, u"The run or snippet of a file that holds several, from 1 in its order."_s);
    add(u"benchmark"_s, u"TEXT"_s, u"The benchmark whose name holds TEXT; a whole method name wins."_s);
    add(u"param"_s, u"K=V"_s, u"The benchmark with this parameter. May be repeated."_s);
    add(u"mode"_s, u"M"_s, u"The benchmark in this mode: thrpt, avgt, sample or ss."_s);
    add(u"fork"_s, u"N"_s, u"Default: the fork nearest the median score."_s);
    add(u"region"_s, u"N"_s, u"Only the compilation of this region. Default: the fork's hot code."_s);
}

OrExit<std::vector<int>> Selector::benchmarksOfRun(const Log& log) const
{
    const auto isOfRun = [&, wanted = value(u"run"_s).toInt(), isAny = !choosesRun()](int index) {
        return isAny || log.benchmarks[index].run.number == wanted;
    };
    auto found = indicesWhere(log.benchmarks, isOfRun);
    if (!found.empty())
        return found;
    return wrongChoice(u"--%1run %2 is not in the log, which has %3:"_s.arg(
                           m_prefix, value(u"run"_s), counted(log.benchmarks.back().run.number, u"run")),
                       log, indicesOf(log.benchmarks));
}

OrExit<std::vector<int>> Selector::benchmarksIn(const Log& log) const
{
    const auto ofRun = benchmarksOfRun(log);
    if (!ofRun)
        return std::unexpected(ofRun.error());
    const QString text = value(u"benchmark"_s);
    const QStringList parameters = m_parser.values(m_prefix + u"param"_s);
    const auto nameAt = [&log](int index) {
        return log.benchmarks[index].name.isEmpty() ? log.benchmarks[index].resultName : log.benchmarks[index].name;
    };
    const auto fits = [&](int index) {
        const Benchmark& benchmark = log.benchmarks[index];
        const auto hasParameter = [&benchmark](const QString& pair) {
            return std::ranges::contains(benchmark.parameters,
                                         Parameter{pair.section(u'=', 0, 0), pair.section(u'=', 1)});
        };
        const auto mode = benchmark.setup.mode;
        return nameAt(index).contains(text) && std::ranges::all_of(parameters, hasParameter) &&
               (!has(u"mode"_s) || (mode && nameOf(*mode) == value(u"mode"_s)));
    };
    auto found = filtered(*ofRun, fits);
    const auto isWhole = [&](int index) { return (u'.' + nameAt(index)).endsWith(u'.' + text); };
    if (!text.isEmpty() && std::ranges::any_of(found, isWhole))
        std::erase_if(found, std::not_fn(isWhole));
    if (found.empty())
        return wrongChoice(u"No benchmark fits the options. The log has:"_s, log, indicesOf(log.benchmarks));
    return found;
}

OrExit<Place> Selector::placeAmong(std::vector<int> found, const LogPtr& log, const Benchmark* like) const
{
    const auto& benchmarks = log->benchmarks;
    const bool isInOneLog = std::ranges::any_of(benchmarks, [like](const Benchmark& each) { return &each == like; });
    const auto likeness = [&](int index) {
        const Benchmark& benchmark = benchmarks[index];
        return like ? std::pair(likenessOf(benchmark, *like), isInOneLog && benchmark.run.number == like->run.number)
                    : std::pair(0, false);
    };
    const auto best = std::ranges::max(found | std::views::transform(likeness));
    std::erase_if(found, [&](int index) { return likeness(index) < best; });
    // Of a program's JVMs, the first is the one that matters.
    if (found.size() == 1 || log->ending)
        return placeIn(log, found.front());
    const bool spansRuns = benchmarks[found.front()].run.number != benchmarks[found.back()].run.number;
    return wrongChoice(u"Several benchmarks fit. Choose one with %2--%1benchmark, --%1param or --%1mode:"_s.arg(
                           m_prefix, spansRuns ? u"--%1run, "_s.arg(m_prefix) : QString()),
                       *log, found);
}

OrExit<Place> Selector::placeIn(const LogPtr& log, int benchmark) const
{
    const Benchmark& chosen = log->benchmarks[benchmark];
    Place place{log, benchmark, typicalFork(chosen)};
    if (has(u"fork"_s)) {
        QStringList numbers;
        for (const int fork : indicesOf(chosen.forks))
            numbers << QString::number(numberOfFork(chosen, fork));
        const auto fork = indexOfNumber(m_prefix + u"fork"_s, value(u"fork"_s), numbers);
        if (!fork)
            return std::unexpected(fork.error());
        place.fork = *fork;
    }
    const auto fork = place.forkRef();
    if (!fork || !has(u"region"_s))
        return place;
    QStringList numbers;
    for (const Region& region : fork->report().regions)
        numbers << QString::number(region.rank.value_or(countOf(numbers) + 1));
    return indexOfNumber(m_prefix + u"region"_s, value(u"region"_s), numbers).transform([&place](int region) {
        place.region = region;
        return place;
    });
}

OrExit<std::optional<Suite>> chooseSuite(const std::vector<LogPtr>& all, const Selector& selector,
                                         const Selector& other)
{
    const Log& first = *all.front();
    const bool choosesSides = selector.choosesCode() || other.choosesBenchmark() || other.choosesCode();
    if (all.size() > 2 && choosesSides)
        return wrongUsage(u"A fork, a region or a --vs- benchmark can be chosen only with one log or two."_s);
    if ((all.size() == 1 && !other.choosesRun()) || choosesSides || (all.size() == 2 && first.ending))
        return std::nullopt;
    const auto chosen = selector.benchmarksIn(first);
    if (!chosen)
        return std::unexpected(chosen.error());
    const auto left = candidatesOfLeft(selector.benchmarksOfRun(first), all, selector, other);
    if (!left)
        return std::unexpected(left.error());
    // A table of pairs would not say which of the log's other runs each row is of.
    const auto runOf = [&first](int index) { return first.benchmarks[index].run.number; };
    if (other.choosesRun() && runOf(left->front()) != runOf(left->back()))
        return std::nullopt;
    return other.benchmarksOfRun(*all.back()).transform([&](const std::vector<int>& right) {
        auto runs = mapped(all, &SuiteRun::of);
        runs.resize(std::max<std::size_t>(2, runs.size()), runs.front());
        runs.front().benchmarks.clear();
        std::ranges::set_intersection(*left, *chosen, std::back_inserter(runs.front().benchmarks));
        runs.back().benchmarks = right;
        if (runs.front().benchmarks.empty())
            return std::optional<Suite>();
        Suite suite(std::move(runs), !selector.choosesBenchmark());
        return suite.rows.size() > 1 || all.size() > 2 ? std::optional(std::move(suite)) : std::nullopt;
    });
}

OrExit<ComparisonPtr> chooseComparison(const std::vector<LogPtr>& all, const Selector& selector, const Selector& other)
{
    const auto sideOf = [&](Place place) -> OrExit<Side> {
        place.fork = selector.choosesFork() || other.choosesFork() ? place.fork : std::nullopt;
        if (const auto side = Side::at(place))
            return *side;
        return std::unexpected(
            printError({.file = place.log->name, .cause = u"The log ends before the benchmark's first fork."_s}));
    };
    const LogPtr& leftLog = all.front();
    const LogPtr& rightLog = all.back();
    const auto place =
        candidatesOfLeft(selector.benchmarksIn(*leftLog), all, selector, other)
            .and_then([&](const std::vector<int>& found) { return selector.placeAmong(found, leftLog); });
    const auto left = place.and_then(sideOf);
    if (!left)
        return std::unexpected(left.error());
    // Within one log, choosing only a fork or region of the other side leaves it in the same benchmark.
    const bool staysInBenchmark = leftLog == rightLog && !other.choosesBenchmark() && !other.choosesRun();
    return (staysInBenchmark ? std::vector{place->benchmark.value_or(0)} : other.benchmarksIn(*rightLog))
        .and_then(
            [&](const std::vector<int>& found) { return other.placeAmong(found, rightLog, &left->fork.benchmark()); })
        .and_then(sideOf)
        .transform([&left](const Side& right) { return std::make_shared<const Comparison>(compare(*left, right)); });
}

} // namespace asmheat
