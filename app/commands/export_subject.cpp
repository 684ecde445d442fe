#include "app/commands/export_subject.h"

#include "core/compare/loop_excerpts.h"
#include "core/findings/explained.h"
#include "core/pages/overview.h"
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
        missing = whyNoCode(fork->report(), fork->report().regions[place.region.value_or(0)]);
    return std::unexpected(printError({.file = place.log->name,
                                       .cause = u"There is no code to export. "_s + explain(missing).text(),
                                       .remedy = u"--overview exports what the log has."_s}));
}

struct ChosenLoop
{
    ListingPtr listing;
    const Loop* loop;
};

OrExit<ChosenLoop> loopAmong(const std::vector<ListingPtr>& listings, const QString& wanted)
{
    QStringList labels;
    for (const ListingPtr& listing : listings) {
        const MachineCode& code = listing->code();
        const auto hottest = code.hottestLoop();
        for (const int index : indicesOf(code.forest.loops)) {
            labels << listing->loopLabel(code.forest.loops[index]);
            if (labels.last() == wanted || (wanted == "hottest"_L1 && index == hottest))
                return ChosenLoop{listing, &code.forest.loops[index]};
        }
    }
    labels.removeDuplicates();
    return wrongUsage(u"--loop %1 is not in the code, which has: %2."_s.arg(
        wanted, labels.isEmpty() ? u"none"_s : labels.join(u", "_s)));
}

OrExit<CodeSubject> loopIn(const CodeSubject& whole, const QString& wanted)
{
    return loopAmong(whole.listings, wanted).transform([](const ChosenLoop& chosen) {
        return CodeSubject{{chosen.listing}, chosen.listing->code().extentOf(*chosen.loop)};
    });
}

/// A label is the left side's, unless only the right has it.
OrExit<ExportSubject> loopIn(const ComparisonPtr& comparison, const QString& wanted)
{
    std::vector<ListingPtr> listings;
    for (const LeftOrRight which : leftAndRight) {
        const Side& side = comparison->side(which);
        if (const auto hottest = side.hottestLoop(); hottest && wanted == "hottest"_L1)
            return ComparisonSubject{comparison, excerptsOfLoop(*comparison, which, *hottest)};
        for (const FingerprintedCode* compilation : side.compilations)
            listings.push_back(std::make_shared<const Listing>(side.fork, *compilation->code));
    }
    return loopAmong(listings, wanted).transform([&](const ChosenLoop& chosen) {
        const bool isLeft = indexOf(listings, chosen.listing) < countOf(comparison->left.compilations);
        return ExportSubject(
            ComparisonSubject{comparison, excerptsOfLoop(*comparison, isLeft ? LeftOrRight::Left : LeftOrRight::Right,
                                                         {&chosen.listing->code(), chosen.loop})});
    });
}

OrExit<CodeSubject> rangeIn(const CodeSubject& whole, const QString& wanted)
{
    for (const ListingPtr& listing : whole.listings) {
        const auto find = [&](const QString& part) {
            const QString digits = part.toLower().remove(u"0x"_s);
            return indexWhere(listing->compilation().all().size(), [&](int index) {
                return !digits.isEmpty() &&
                       QString::number(listing->code().addressOf(index), 16).rightJustified(16, u'0').endsWith(digits);
            });
        };
        if (const auto first = find(wanted.section(u':', 0, 0)), last = find(wanted.section(u':', 1));
            first && last && first <= last)
            return CodeSubject{{listing}, IndexRange{*first, *last + 1}};
    }
    return wrongUsage(u"--range %1 does not name two instructions of one compilation, in order."_s.arg(wanted));
}

OrExit<ExportSubject> comparisonOf(const QCommandLineParser& parser, const std::vector<LogPtr>& logs,
                                   const Selector& selector, const Selector& other)
{
    const auto pairs = chooseSuite(logs, selector, other);
    if (!pairs)
        return std::unexpected(pairs.error());
    if (*pairs && parser.isSet(u"loop"_s))
        return wrongUsage(u"--loop needs one benchmark on each side. Choose it with --benchmark."_s);
    if (const auto& several = *pairs)
        return *several;
    return chooseComparison(logs, selector, other)
        .and_then([&](const ComparisonPtr& comparison) -> OrExit<ExportSubject> {
            if (parser.isSet(u"overview"_s))
                return ChangesSubject{comparison};
            return parser.isSet(u"loop"_s) ? loopIn(comparison, parser.value(u"loop"_s))
                                           : ComparisonSubject{comparison};
        });
}

OrExit<ExportSubject> chosenPartOf(const CodeSubject& whole, const QCommandLineParser& parser)
{
    const ListingPtr& hottest = whole.listings.front();
    if (parser.isSet(u"flame"_s))
        return DiagramSubject{hottest, flamesOf(profileOf(hottest->fork()))};
    if (parser.isSet(u"graph"_s))
        return layOutGraph(hottest)
            .transform([&hottest](const GraphLayout& layout) { return ExportSubject(DiagramSubject{hottest, layout}); })
            .transform_error(printError);
    if (parser.isSet(u"loop"_s))
        return loopIn(whole, parser.value(u"loop"_s));
    return parser.isSet(u"range"_s) ? rangeIn(whole, parser.value(u"range"_s)) : whole;
}

} // namespace

OrExit<ExportSubject> chooseSubject(const QCommandLineParser& parser, const std::vector<LogPtr>& logs,
                                    const Selector& selector, const Selector& other, Format format)
{
    const bool isComparison = logs.size() > 1 || other.isSet();
    const QStringList kinds{u"overview"_s, u"loop"_s, u"range"_s, u"graph"_s, u"flame"_s};
    const auto chosenKinds =
        std::ranges::count_if(kinds, [&parser](const QString& name) { return parser.isSet(name); });
    if (chosenKinds > 1)
        return wrongUsage(u"Choose at most one of --%1."_s.arg(kinds.join(u", --"_s)));
    if (isComparison && chosenKinds > 0 && !parser.isSet(u"overview"_s) && !parser.isSet(u"loop"_s))
        return wrongUsage(u"A comparison takes --overview or --loop, and none of --range, --graph and --flame."_s);
    if (isComparison)
        return comparisonOf(parser, logs, selector, other);

    const LogPtr& log = logs.front();
    const auto chosen = selector.benchmarksIn(*log);
    if (!chosen)
        return std::unexpected(chosen.error());
    if (format == Format::Html && chosenKinds == 0 && !selector.choosesCode())
        return LogSubject{log, *chosen};
    if (format != Format::Assembly && chosen->size() > 1 && !selector.choosesCode() &&
        (parser.isSet(u"overview"_s) || (chosenKinds == 0 && !selector.isSet() && opensOnSuite(*log))))
        return Suite(runsIn({log, *chosen}));
    const auto place = selector.placeAmong(*chosen, log);
    const auto fork = place ? place->forkRef() : std::nullopt;
    const bool isMeasured = fork && fork->report().samples;
    if (parser.isSet(u"overview"_s) || (isMeasured && chosenKinds == 0 && fork->report().regions.empty()))
        return place.transform([&selector](const Place& at) {
            return ExportSubject(OverviewSubject{selector.choosesCode() ? at : Place{at.log, at.benchmark}});
        });
    if (isMeasured && parser.isSet(u"flame"_s))
        return DiagramSubject{nullptr, flamesOf(Explained(*fork, !selector.choosesCode()).profile()), *fork};
    return place.and_then(codeAt).and_then([&parser](const CodeSubject& whole) { return chosenPartOf(whole, parser); });
}

} // namespace asmheat
