#include "app/commands/selectors.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

std::unexpected<ExitStatus> wrongChoice(const QString& cause, const Log& log, const std::ranges::range auto& benchmarks)
{
    QString text = u"%1: %2"_s.arg(log.name, cause);
    for (const int index : benchmarks) {
        const Benchmark& benchmark = log.benchmarks[index];
        text += u"\n  "_s + dotted({benchmark.name.isEmpty() ? benchmarkTitle(benchmark) : benchmark.name,
                                    parametersText(benchmark), modeText(benchmark)});
    }
    return std::unexpected(printUsageError(text));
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
    return std::unexpected(printUsageError(u"--%1 %2 is not in the log, which has: %3."_s.arg(
        option, wanted, numbers.isEmpty() ? u"none"_s : numbers.join(u", "))));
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
    add(u"benchmark"_s, u"TEXT"_s, u"The benchmark whose name holds TEXT; a whole method name wins."_s);
    add(u"param"_s, u"K=V"_s, u"The benchmark with this parameter. May be repeated."_s);
    add(u"mode"_s, u"M"_s, u"The benchmark in this mode: thrpt, avgt, sample or ss."_s);
    add(u"fork"_s, u"N"_s, u"Default: the fork nearest the median score."_s);
    add(u"region"_s, u"N"_s, u"Only the compilation of this region. Default: the fork's hot code."_s);
}

bool Selector::choosesBenchmark() const
{
    return has(u"benchmark"_s) || has(u"param"_s) || has(u"mode"_s);
}

bool Selector::choosesCode() const
{
    return has(u"fork"_s) || has(u"region"_s);
}

OrExit<std::vector<int>> Selector::benchmarksIn(const Log& log) const
{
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
    auto found = indicesOf(log.benchmarks) | std::views::filter(fits) | std::ranges::to<std::vector>();
    const auto isWhole = [&](int index) { return (u'.' + nameAt(index)).endsWith(u'.' + text); };
    if (!text.isEmpty() && std::ranges::any_of(found, isWhole))
        std::erase_if(found, std::not_fn(isWhole));
    if (found.empty())
        return wrongChoice(u"No benchmark fits the options. The log has:"_s, log, indicesOf(log.benchmarks));
    return found;
}

OrExit<int> Selector::benchmarkIn(const Log& log, const Benchmark* like) const
{
    return benchmarksIn(log).and_then([&](std::vector<int> found) -> OrExit<int> {
        const auto likeness = [&](int index) { return like ? likenessOf(log.benchmarks[index], *like) : 0; };
        const int best = std::ranges::max(found | std::views::transform(likeness));
        std::erase_if(found, [&](int index) { return likeness(index) < best; });
        if (found.size() == 1)
            return found.front();
        return wrongChoice(
            u"Several benchmarks fit. Choose one with --%1benchmark, --%1param or --%1mode:"_s.arg(m_prefix), log,
            found);
    });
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
    for (const Region& region : fork->profile().regions)
        numbers << QString::number(region.rank.value_or(countOf(numbers) + 1));
    return indexOfNumber(m_prefix + u"region"_s, value(u"region"_s), numbers).transform([&place](int region) {
        place.region = region;
        return place;
    });
}

OrExit<std::optional<std::vector<BenchmarkPair>>> choosePairs(const std::pair<LogPtr, LogPtr>& logs,
                                                              const Selector& selector, const Selector& other)
{
    if (logs.first == logs.second || selector.choosesCode() || other.isSet())
        return std::nullopt;
    return selector.benchmarksIn(*logs.first).transform([&](const std::vector<int>& chosen) {
        std::vector<BenchmarkPair> pairs = pairBenchmarks(*logs.first, *logs.second);
        if (selector.isSet())
            std::erase_if(pairs, [&chosen](const BenchmarkPair& pair) {
                return !pair.left || !std::ranges::binary_search(chosen, *pair.left);
            });
        return pairs.size() > 1 ? std::optional(pairs) : std::nullopt;
    });
}

OrExit<std::pair<Side, Side>> chooseSides(const std::pair<LogPtr, LogPtr>& logs, const Selector& selector,
                                          const Selector& other)
{
    const auto sideOf = [](const Place& place) -> OrExit<Side> {
        if (const auto fork = place.forkRef())
            return Side(*fork, place.region);
        return std::unexpected(
            printError({.file = place.log->name, .cause = u"The log ends before the benchmark's first fork."_s}));
    };
    const auto& [leftLog, rightLog] = logs;
    const auto benchmark = selector.benchmarkIn(*leftLog);
    const auto left = benchmark.and_then([&](int index) { return selector.placeIn(leftLog, index); }).and_then(sideOf);
    if (!left)
        return std::unexpected(left.error());
    // Within one log, choosing only a fork or region of the other side leaves it in the same benchmark.
    const bool staysInBenchmark = leftLog == rightLog && !other.choosesBenchmark();
    return (staysInBenchmark ? benchmark : other.benchmarkIn(*rightLog, &left->fork.benchmark()))
        .and_then([&](int index) { return other.placeIn(rightLog, index); })
        .and_then(sideOf)
        .transform([&left](const Side& right) { return std::pair(*left, right); });
}

} // namespace asmheat
