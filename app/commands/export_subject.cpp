#include "app/commands/export_subject.h"

#include "core/rows/search.h"
#include "core/support/text.h"
#include "core/wording/explanation.h"

namespace asmheat {

namespace {

OrExit<CodeSubject> codeAt(const Place& place)
{
    const Benchmark& benchmark = place.log->benchmarks[place.benchmark.value_or(0)];
    const auto fork = place.forkRef();
    std::vector<ListingPtr> listings;
    if (fork)
        listings = place.region ? std::vector{listingOfRegion(*fork, *place.region)} : listingsOf(*fork);
    if (!listings.empty() && listings.front())
        return CodeSubject{std::move(listings)};

    auto missing = fork ? whyNoCode(*fork) : whyNoCode(benchmark);
    if (!missing && fork)
        missing = whyNoCode(fork->profile(), fork->profile().regions[place.region.value_or(0)]);
    return std::unexpected(printError({.file = place.log->name,
                                       .cause = u"There is no code to export. "_s + explain(missing).text(),
                                       .remedy = u"--overview exports what the log has."_s}));
}

OrExit<CodeSubject> loopIn(const CodeSubject& whole, const QString& wanted)
{
    QStringList labels;
    for (const ListingPtr& listing : whole.listings) {
        const MachineCode& code = listing->code();
        const auto hottest = code.hottestLoop();
        for (const int index : indicesOf(code.forest.loops)) {
            labels << listing->loopLabel(code.forest.loops[index]);
            if (labels.last() == wanted || (wanted == "hottest"_L1 && index == hottest))
                return CodeSubject{{listing}, code.extentOf(code.forest.loops[index])};
        }
    }
    labels.removeDuplicates();
    return std::unexpected(printUsageError(u"--loop %1 is not in the code, which has: %2."_s.arg(
        wanted, labels.isEmpty() ? u"none"_s : labels.join(u", "_s))));
}

OrExit<CodeSubject> rangeIn(const CodeSubject& whole, const QString& wanted)
{
    for (const ListingPtr& listing : whole.listings) {
        const auto find = [&](int part) {
            const QString digits = wanted.section(u':', part, part).toLower().remove(u"0x"_s);
            return findAround(listing->compilation().all().size(), 0, Direction::Forward, [&](int index) {
                return !digits.isEmpty() &&
                       QString::number(listing->code().addressOf(index), 16).rightJustified(16, u'0').endsWith(digits);
            });
        };
        if (const auto first = find(0), last = find(1); first && last && first <= last)
            return CodeSubject{{listing}, IndexRange{*first, *last + 1}};
    }
    return std::unexpected(
        printUsageError(u"--range %1 does not name two instructions of one compilation, in order."_s.arg(wanted)));
}

OrExit<ExportSubject> comparisonOf(const std::pair<LogPtr, LogPtr>& logs, const Selector& selector,
                                   const Selector& other)
{
    return choosePairs(logs, selector, other).and_then([&](const auto& pairs) -> OrExit<ExportSubject> {
        if (pairs)
            return PairsSubject{logs.first, logs.second, *pairs};
        return chooseSides(logs, selector, other).transform([](const std::pair<Side, Side>& sides) {
            return ExportSubject(
                ComparisonSubject{std::make_shared<const Comparison>(compare(sides.first, sides.second))});
        });
    });
}

} // namespace

OrExit<ExportSubject> chooseSubject(const QCommandLineParser& parser, const std::pair<LogPtr, LogPtr>& logs,
                                    const Selector& selector, const Selector& other, Format format)
{
    const bool isComparison = logs.first != logs.second || other.isSet();
    const QStringList kinds{u"overview"_s, u"loop"_s, u"range"_s, u"graph"_s, u"flame"_s};
    const auto chosenKinds =
        std::ranges::count_if(kinds, [&parser](const QString& name) { return parser.isSet(name); });
    if (chosenKinds > (isComparison ? 0 : 1))
        return std::unexpected(
            printUsageError(u"Choose at most one of a comparison, --%1."_s.arg(kinds.join(u", --"_s))));
    if (isComparison)
        return comparisonOf(logs, selector, other);

    const LogPtr& log = logs.first;
    if (format == Format::Html && chosenKinds == 0 && !selector.choosesCode())
        return selector.benchmarksIn(*log).transform(
            [&log](const std::vector<int>& chosen) { return ExportSubject(LogSubject{log, chosen}); });
    if (parser.isSet(u"overview"_s) && !selector.isSet() && log->benchmarks.size() > 1)
        return OverviewSubject{{log}};
    const auto place =
        selector.benchmarkIn(*log).and_then([&](int benchmark) { return selector.placeIn(log, benchmark); });
    if (parser.isSet(u"overview"_s))
        return place.transform([](const Place& at) { return ExportSubject(OverviewSubject{at}); });
    return place.and_then(codeAt).and_then([&parser](const CodeSubject& whole) -> OrExit<ExportSubject> {
        const ListingPtr& hottest = whole.listings.front();
        if (parser.isSet(u"flame"_s))
            return DiagramSubject{hottest, Flames(hottest->fork())};
        if (parser.isSet(u"graph"_s))
            return layOutGraph(hottest)
                .transform(
                    [&hottest](const GraphLayout& layout) { return ExportSubject(DiagramSubject{hottest, layout}); })
                .transform_error(printError);
        if (parser.isSet(u"loop"_s))
            return loopIn(whole, parser.value(u"loop"_s));
        return parser.isSet(u"range"_s) ? rangeIn(whole, parser.value(u"range"_s)) : whole;
    });
}

} // namespace asmheat
