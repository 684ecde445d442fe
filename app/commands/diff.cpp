#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/commands/selectors.h"
#include "core/output/comparison_json.h"
#include "core/output/comparison_text.h"
#include "core/output/fact_page_text.h"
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

} // namespace

ExitStatus runDiff(const QStringList& arguments)
{
    QCommandLineParser parser;
    const Selector selector(parser, {});
    const Selector other(parser, u"vs-"_s);
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    const QCommandLineOption registers(u"registers"_s,
                                       u"Show the choice of registers and stack slots as a difference."_s);
    const QCommandLineOption unfolded(u"no-fold"_s, u"Print identical code too."_s);
    const QCommandLineOption overview(u"overview"_s, u"Print only what changed, without the instructions."_s);
    parser.addOptions({json, overview, registers, unfolded});
    addLoadOptions(parser, true);
    const auto paths = parseArguments(
        parser, arguments,
        {.synopsis = u"diff LOG [LOG2] [OPTIONS]"_s,
         .description =
             u"Compares two logs, or two runs, benchmarks or forks of one. Logs with many benchmarks give a table of the pairs."_s,
         .mostArguments = 2});
    if (!paths)
        return paths.error();
    if (paths->size() == 1 && !other.isSet())
        return printUsageError(u"Name the other side: a second log, or an option such as --vs-fork N or --vs-run N."_s);
    const auto logs = loadBoth(parser, *paths);
    if (!logs)
        return logs.error();

    const auto pairs = choosePairs(*logs, selector, other);
    if (!pairs)
        return pairs.error();
    if (const auto& several = *pairs) {
        for (const BenchmarkPair& pair :
             *several | std::views::filter([](const BenchmarkPair& each) { return each.left && each.right; })) {
            printDamage(logs->first, *pair.left);
            printDamage(logs->second, *pair.right);
        }
        const std::vector<PairResult> results = comparePairs(logs->first, logs->second, *several);
        return parser.isSet(json) ? printResult(pairsToJson(*logs->first, *logs->second, results))
                                  : printResult(tableAsText(pairTable(logs->first, logs->second, results)));
    }
    const auto sides = chooseSides(*logs, selector, other);
    if (!sides)
        return sides.error();
    for (const auto& [log, benchmark] : std::set{std::pair(logs->first, sides->first.fork.benchmarkIndex),
                                                 std::pair(logs->second, sides->second.fork.benchmarkIndex)})
        printDamage(log, benchmark);
    const auto comparison = std::make_shared<const Comparison>(compare(sides->first, sides->second));
    if (parser.isSet(json))
        return printResult(comparisonToJson(*comparison));
    return parser.isSet(overview)
               ? printResult(changesAsText(ChangesPage(*comparison)))
               : printResult(comparisonAsText(
                     comparison, {.folds = !parser.isSet(unfolded), .ignoresRegisters = !parser.isSet(registers)}));
}

} // namespace asmheat
