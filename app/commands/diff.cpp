#include "app/commands/commands.h"
#include "app/commands/gate.h"
#include "app/commands/loading.h"
#include "app/commands/selectors.h"
#include "core/compare/pairing.h"
#include "core/output/comparison_json.h"
#include "core/output/comparison_text.h"
#include "core/output/export_text.h"
#include "core/output/fact_page_text.h"
#include "core/pages/export_subject.h"
#include "core/pages/suite_page.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

QString comparisonAsText(const ComparisonPtr& comparison, const RowOptions& options)
{
    const ComparisonSheet sheet(comparison, options);
    const ChangesPage page(*comparison);
    QString text = changesAsText(page) + sectionsAsText({instructionCounts(*comparison, page.text)}) + u'\n';
    if (sheet.rowCount() > 0)
        text += sheetAsText(sheet, {0, sheet.rowCount()}, wantsColour() ? Colouring::Terminal : Colouring::None);
    if (sheet.rowCount() > 0 && !sheet.deltaTitle().isEmpty())
        text += u"* more than sampling noise\n"_s;
    return text;
}

ExitStatus printSuite(const QCommandLineParser& parser, const Suite& suite)
{
    for (const Suite::Row& row : suite.rows) {
        for (const auto& place : row.places) {
            if (row.against && place)
                printDamage(place->log, place->benchmark.value_or(0));
        }
    }
    if (parser.isSet(u"json"_s))
        return printResult(pairsToJson(suite));
    return printResult(parser.isSet(u"markdown"_s) ? contentAsMarkdown(contentOf(suite, {}))
                                                   : pageAsText(suitePageOf(suite, reasonsOfRows(suite))));
}

ExitStatus printComparison(const QCommandLineParser& parser, const ComparisonPtr& comparison)
{
    const ForkRef& left = comparison->left.fork;
    const ForkRef& right = comparison->right.fork;
    printDamage(left.log, left.benchmarkIndex);
    if (&left.benchmark() != &right.benchmark())
        printDamage(right.log, right.benchmarkIndex);
    if (parser.isSet(u"json"_s))
        return printResult(comparisonToJson(*comparison));
    if (parser.isSet(u"markdown"_s))
        return printResult(contentAsMarkdown(contentOf(ChangesSubject{comparison}, {})));
    if (parser.isSet(u"overview"_s))
        return printResult(changesAsText(ChangesPage(*comparison)));
    return printResult(comparisonAsText(
        comparison, {.folds = !parser.isSet(u"no-fold"_s), .ignoresRegisters = !parser.isSet(u"registers"_s)}));
}

/// Two logs of one benchmark each are compared whatever their names, but a gate must not pass on that.
Suite::Row rowOf(const Comparison& comparison, bool isChosen)
{
    const Place left = Place::of(comparison.left.fork);
    const bool isPair = isChosen || areNamesakes(comparison.left.fork.benchmark(), comparison.right.fork.benchmark());
    return {{left, Place::of(comparison.right.fork)},
            isPair ? std::optional(left) : std::nullopt,
            isPair ? verdictOf(comparison).ratio : std::nullopt};
}

} // namespace

ExitStatus runDiff(const QStringList& arguments)
{
    QCommandLineParser parser;
    const Selector selector(parser, {});
    const Selector other(parser, u"vs-"_s);
    parser.addOptions({{u"json"_s, u"Print JSON."_s},
                       {u"overview"_s, u"Print only what changed, without the instructions."_s},
                       {u"registers"_s, u"Show the choice of registers and stack slots as a difference."_s},
                       {u"no-fold"_s, u"Print identical code too."_s}});
    addGateOptions(parser);
    addLoadOptions(parser, true);
    const auto paths = parseArguments(
        parser, arguments,
        {.synopsis = u"diff LOG [LOG2...] [OPTIONS]"_s,
         .description =
             u"Compares two logs, or two runs, benchmarks or forks of one. Many benchmarks or logs give the page of a suite."_s});
    const auto allowed = paths.and_then([&parser](const QStringList&) { return allowedSlowdownIn(parser); });
    if (!allowed)
        return allowed.error();
    if (paths->size() == 1 && !other.isSet())
        return printUsageError(u"Name the other side: a second log, or an option such as --vs-fork N or --vs-run N."_s);
    if (parser.isSet(u"json"_s) && parser.isSet(u"markdown"_s))
        return printUsageError(u"Choose one of --json and --markdown."_s);
    const auto judged = [&allowed](ExitStatus printed, std::span<const Suite::Row> rows) {
        return printed == ExitStatus::Success && *allowed ? judgeRows(rows, **allowed) : printed;
    };

    const auto logs = loadLogs(parser, *paths);
    const auto suite = logs.and_then([&](const std::vector<LogPtr>& all) { return chooseSuite(all, selector, other); });
    if (!suite)
        return suite.error();
    if (const auto& several = *suite)
        return judged(printSuite(parser, *several), several->rows);
    const auto comparison = chooseComparison(*logs, selector, other);
    if (!comparison)
        return comparison.error();
    return judged(printComparison(parser, *comparison), std::array{rowOf(**comparison, other.isSet())});
}

} // namespace asmheat
