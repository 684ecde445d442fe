#include "tests/support/logs.h"

#include "core/output/dump.h"
#include "core/output/explanation_json.h"
#include "core/read/load.h"
#include "core/wording/finding_text.h"
#include "core/wording/idiom_words.h"
#include "core/wording/messages.h"

#include <QBuffer>
#include <QDir>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace asmheat::test {

namespace {

LogPtr required(const Result<LogPtr>& log)
{
    if (!log)
        qFatal() << log.error().text();
    return *log;
}

QString addressText(int index)
{
    return u"0x"_s + QString::number(firstAddress + Address{4} * index, 16).rightJustified(16, u'0');
}

} // namespace

QString fixturePath(const QString& name)
{
    return QDir(QStringLiteral(ASMHEAT_TESTS_FOLDER "/data/logs")).filePath(name);
}

bool hasCorpus()
{
    return QFile::exists(corpusPath(u"expected.jsonl"_s));
}

QString corpusPath(const QString& name)
{
    return QDir(QStringLiteral(ASMHEAT_SHARED_LOGS)).filePath(name);
}

QStringList corpusPaths(const QString& prefix)
{
    QStringList paths;
    const QByteArrayList lines = contentsOf(corpusPath(u"expected.jsonl"_s)).split('\n');
    for (const QByteArray& line : lines) {
        const QString name = QJsonDocument::fromJson(line).object().value("log"_L1).toString();
        if (!name.isEmpty() && name.startsWith(prefix))
            paths << corpusPath(name);
    }
    return paths;
}

QStringList everyLog(const QString& prefix)
{
    QStringList paths = QDir(fixturePath({})).entryList({u"*.log"_s});
    std::ranges::transform(paths, paths.begin(), fixturePath);
    return paths + corpusPaths(prefix);
}

LogPtr fixture(const QString& name)
{
    return required(loadLog(fixturePath(name)));
}

LogPtr publishedLog(const QString& name)
{
    return required(loadLog(corpusPath(name)));
}

LogPtr parsed(const QByteArray& text)
{
    return required(parseLog(u"test.log"_s, text));
}

ForkRef forkOf(const LogPtr& log, int fork, int benchmark)
{
    return {log, benchmark, fork};
}

ListingPtr firstListing(const LogPtr& log)
{
    return listingsOf(forkOf(log)).at(0);
}

int indexEnding(const Listing& listing, Address lastDigits)
{
    for (const int index : listing.compilation().all().indices()) {
        if ((listing.code().addressOf(index) & 0xffff) == lastDigits)
            return index;
    }
    return -1;
}

QStringList labelsAt(const Listing& listing, int index)
{
    return listing.idioms().of(index).all() |
           std::views::transform([](Idiom idiom) { return wordsOf(idiom).name.toString(); }) |
           std::ranges::to<QStringList>();
}

bool decodesCleanly(const LogPtr& log)
{
    const std::vector<ListingPtr> listings = listingsOf(forkOf(log));
    return !listings.empty() && std::ranges::all_of(listings, [](const ListingPtr& listing) {
        const MachineCode& code = listing->code();
        return code.isa->name() == u"x86-64" && std::ranges::all_of(code.operations, [&code](const Operation& each) {
                   const auto& instructions = code.compilation.instructions;
                   const auto above =
                       std::ranges::upper_bound(instructions, each.target.value_or(0), {}, &Instruction::address);
                   const int index = static_cast<int>(above - instructions.begin());
                   const bool isPrinted =
                       index > 0 && index < countOf(instructions) && !code.compilation.gapBefore[index];
                   return each.mnemonic != ".byte" && (!isPrinted || code.addressOf(index - 1) == each.target);
               });
    });
}

Comparison compareForks(const LogPtr& log, int left, int right)
{
    return compare(Side(forkOf(log, left - 1)), Side(forkOf(log, right - 1)));
}

Comparison comparePair(const QString& name)
{
    return compareLogs(fixture(u"pair-%1-a.log"_s.arg(name)), fixture(u"pair-%1-b.log"_s.arg(name)));
}

Comparison compareLines(const QStringList& left, const QStringList& right)
{
    return compareForks(parsed(runText({regionText(left), regionText(right)})), 1, 2);
}

Comparison compareLogs(const LogPtr& left, const LogPtr& right)
{
    return compare(*Side::at({left}), *Side::at({right}));
}

VerdictText verdictTextOf(const Comparison& comparison)
{
    return describeVerdict(comparison, verdictOf(comparison));
}

QStringList findingKindsOf(const ForkRef& fork)
{
    QStringList kinds;
    for (const Finding& finding : findingsOf(fork))
        kinds << describeFinding(fork, finding).kind + (finding.isCertain ? QString() : u"?"_s);
    return kinds;
}

ForkRef forkNamed(const LogPtr& log, const QString& method)
{
    const auto found = std::ranges::find_if(
        log->benchmarks, [&method](const Benchmark& each) { return each.name.endsWith(u'.' + method); });
    if (found == log->benchmarks.end())
        qFatal() << "There is no benchmark" << method;
    return {log, static_cast<int>(found - log->benchmarks.begin()), 0};
}

QJsonObject explanationJsonOf(const ForkRef& fork)
{
    return explanationToJson({fork.log, fork.benchmarkIndex});
}

double percentOfLine(const QJsonObject& explanation, int line)
{
    double percent = 0;
    for (const auto lines = explanation["lines"_L1].toArray(); const auto& each : lines)
        percent += each["line"_L1] == line ? each["percent"_L1].toDouble() : 0;
    return percent;
}

QJsonObject dumpOf(const LogPtr& log)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writeDump(log, messagesOf(*log), buffer);
    return QJsonDocument::fromJson(buffer.data()).object();
}

bool hasMessage(const Log& log, const QString& part)
{
    return std::ranges::any_of(messagesOf(log),
                               [&part](const Message& message) { return message.text.contains(part); });
}

QByteArray regionText(const QStringList& lines, int rank, int firstIndex)
{
    static const QRegularExpression reference(u" @(\\d+)"_s);
    const auto cell = [](double value) {
        return value > 0 ? QString::asprintf("%7.2f%%  ", value) : QString(10, u' ');
    };
    QString text =
        u"....[Hottest Region %1]%2\nc2, level 4, org.example.Bench::run, version 1, compile id 7 \n\n"_s.arg(
            QString::number(rank), QString(70, u'.'));
    double total = 0;
    for (const int index : indicesOf(lines)) {
        const double heat = lines[index].contains(u'|') ? lines[index].section(u'|', 0, 0).toDouble() : 0;
        QString code = lines[index].section(u'|', -1);
        if (const auto match = reference.match(code); match.hasMatch())
            code.replace(match.captured(), u' ' + addressText(match.capturedView(1).toInt()));
        text += u"%1  %2:   %3\n"_s.arg(cell(heat), addressText(firstIndex + index), code);
        total += heat;
    }
    return u"%1%2\n%3<total for region %4>\n\n"_s.arg(text, QString(100, u'.'), cell(total), QString::number(rank))
        .toUtf8();
}

QByteArray methodText(const QByteArray& method, const QStringList& lines, int rank)
{
    constexpr int room = 4096;
    QStringList placed = lines;
    static const QRegularExpression reference(u" @(\\d+)"_s);
    for (QString& line : placed) {
        if (const auto match = reference.match(line); match.hasMatch())
            line.replace(match.captured(), u" @%1"_s.arg(room * rank + match.capturedView(1).toInt()));
    }
    return regionText(placed, rank, room * rank)
        .replace("org.example.Bench::run", method)
        .replace("compile id 7", "compile id " + QByteArray::number(rank));
}

QByteArray runText(const QByteArrayList& reports)
{
    QByteArray text = "# JMH version: 1.37\n# Threads: 1 thread, will synchronize iterations\n"
                      "# Benchmark mode: Average time, time/op\n# Benchmark: org.example.Bench.run\n";
    for (int fork = 1; fork <= reports.size(); ++fork) {
        text += "# Fork: " + QByteArray::number(fork) + " of " + QByteArray::number(reports.size()) + '\n';
        text += "Iteration   1: " + QByteArray::number(fork * 10 - 0.1, 'f', 3) + " ns/op\n";
        text += "Iteration   2: " + QByteArray::number(fork * 10 + 0.1, 'f', 3) + " ns/op\n";
    }
    text += "Result \"org.example.Bench.run\":\n  " + QByteArray::number(5 * (reports.size() + 1)) +
            ".000 ns/op\n\nSecondary result \"org.example.Bench.run:asm\":\n";
    for (const QByteArray& report : reports) {
        text += "PrintAssembly processed: 100 total address lines.\nPerf output processed (skipped 1.000 seconds):\n"
                " Column 1: cycles (10000 events)\n\nHottest code regions (>10.00% \"cycles\" events):\n\n" +
                report;
    }
    return text + "# Run complete. Total time: 00:00:01\n";
}

QByteArray scoresText(const QByteArray& method, const std::vector<double>& scores, const QByteArray& parameters)
{
    QByteArray text =
        "# JMH version: 1.37\n# Threads: 1 thread\n# Benchmark mode: Average time, time/op\n# Benchmark: a.Bench." +
        method + '\n';
    text += parameters.isEmpty() ? QByteArray() : "# Parameters: (" + parameters + ")\n";
    for (const int fork : indicesOf(scores))
        text += "# Fork: " + QByteArray::number(fork + 1) + " of " + QByteArray::number(scores.size()) +
                "\nIteration   1: " + QByteArray::number(scores[fork], 'f', 3) + " ns/op\n";
    return text + "Result \"a.Bench." + method + "\":\n  " +
           QByteArray::number(std::ranges::fold_left(scores, 0.0, std::plus()) / countOf(scores), 'f', 3) +
           " ns/op\n\n";
}

QByteArray runOfShapes(int forks, int shapes)
{
    QByteArrayList reports;
    for (int fork = 0; fork < forks; ++fork) {
        QStringList lines(30, u"2|add %ecx,%eax"_s);
        lines << u"20|xor $%1,%eax"_s.arg(fork % shapes) << u"10|jne @0"_s;
        lines << QStringList(fork / shapes, u"inc %edx"_s);
        reports << regionText(lines);
    }
    return runText(reports);
}

ListingPtr listingOf(const QStringList& lines)
{
    return firstListing(parsed(runText({regionText(lines)})));
}

} // namespace asmheat::test
