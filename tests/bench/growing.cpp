#include "core/changes/source_edit.h"
#include "core/pages/suite_page.h"
#include "core/read/jfr/weighing.h"
#include "core/read/load.h"
#include "core/read/text/source.h"
#include "core/record/log_trimming.h"
#include "core/record/recording_file.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"
#include "tests/support/zips.h"

namespace asmheat::bench {
namespace {

struct ForkData
{
    QByteArray jfr;
    QByteArray log;
};

/// One that runs much code, from the corpus. Without that, the largest that the fixtures have.
ForkData largeFork()
{
    if (test::hasCorpus()) {
        const QByteArray jfr = contentsOf(test::corpusPath(u"stacks/invoice-17.jfr"_s));
        const QByteArray log = decodeText(contentsOf(test::corpusPath(u"stacks/invoice-17.hotspot.log.xz"_s)))->bytes;
        return {jfr, trimmedLog(log, weighed(*readJfrEvents(QByteArrayView(jfr)))).text};
    }
    const test::ZipEntries entries = test::entriesOfZip(test::fixturePath(u"findings.asmheat"_s));
    const auto largest = std::ranges::max_element(
        entries, {}, [](const auto& entry) { return entry.first.endsWith(u".log"_s) ? entry.second.size() : 0; });
    return {entries.at(largest->first.chopped(3) + u"jfr"_s), largest->second};
}

QString recordingOf(const Bench& bench, const ForkData& data, int benchmarks, int forks)
{
    RecordingFile file(bench.scratchPath(u"%1-%2.asmheat"_s.arg(benchmarks).arg(forks)), {});
    QByteArray console;
    for (const int benchmark : std::views::iota(1, benchmarks + 1)) {
        console += "# JMH version: 1.37\n# Benchmark mode: Average time, time/op\n# Benchmark: stacks.Depot.invoice\n# "
                   "Parameters: (n = " +
                   QByteArray::number(benchmark) + ")\n";
        for (const int fork : std::views::iota(1, forks + 1)) {
            const auto names = Manifest::ForkFiles::of(benchmark, fork);
            console += "# Fork: " + QByteArray::number(fork) + " of 0\nIteration   1: 10.0 us/op\n";
            file.addFork({{names.hotSpotLog, data.log}, {names.samples, data.jfr}}, console).value();
        }
    }
    file.finish(console + "# Run complete.\n").value();
    return file.path();
}

void reportGrowth(Bench& bench, const QString& what, const QString& command, const QString& tenth, const QString& whole)
{
    const auto on = [&command](const QString& path) { return programCommand(u"asmheat"_s, {command, path}); };
    const auto [more, less] = millisecondsOf(running(on(whole)), running(on(tenth)), 3);
    bench.report(u"%1, ten times the %2"_s.arg(command, what), more, u"a tenth"_s, less, u"ms"_s, 15);
    bench.report(u"the same: memory"_s, peakMegabytesOf(on(whole)), u"a tenth"_s, peakMegabytesOf(on(tenth)), u"MB"_s,
                 15);
}

} // namespace

void benchGrowing(Bench& bench)
{
    const ForkData data = largeFork();
    reportGrowth(bench, u"input"_s, u"check"_s, bench.fileOf(Bench::recordedLogs(), 20), bench.suite());
    reportGrowth(bench, u"forks"_s, u"summary"_s, recordingOf(bench, data, 1, 2), recordingOf(bench, data, 1, 20));
    reportGrowth(bench, u"samples"_s, u"explain"_s, bench.fileOf(data.jfr.repeated(10), 0),
                 bench.fileOf(data.jfr.repeated(100), 0));
}

void benchComparing(Bench& bench)
{
    QByteArray suite;
    for (const int index : std::views::iota(0, 1000))
        suite += QByteArray(contentsOf(u":/logs/g1.log"_s))
                     .replace("MemoryBench", "Bench" + QByteArray::number(index / 10))
                     .replace("referenceStore", "store" + QByteArray::number(index % 10));
    const QString path = bench.fileOf(suite, 0);
    const auto [page, check] =
        millisecondsOf([&path] { suitePageOf(Suite(runsIn(SuiteRun::of(loadLog(path).value()))), {}); },
                       running(programCommand(u"asmheat"_s, {u"check"_s, path})), 5);
    bench.report(u"the scores of 1,000 benchmarks"_s, page, u"check"_s, check, u"ms"_s, 2);

    const ForkData data = largeFork();
    const QString one = recordingOf(bench, data, 1, 3);
    const QString other = recordingOf(bench, data, 1, 4);
    const auto [comparing, explaining] = millisecondsOf(
        running(programCommand(u"asmheat"_s, {u"diff"_s, one, other, u"--overview"_s})),
        [&] {
            for (const QString& each : {one, other})
                running(programCommand(u"asmheat"_s, {u"explain"_s, each}))();
        },
        5);
    bench.report(u"diff, two recordings"_s, comparing, u"explaining both"_s, explaining, u"ms"_s, 1.5);

    const auto editOf = [](int lines) {
        Sides<QByteArray> texts;
        for (const int line : std::views::iota(0, lines)) {
            texts.left += "    sum += step(" + QByteArray::number(line) + ");\n";
            texts.right += "    sum += step(" + QByteArray::number(line % 50 == 0 ? -line : line) + ");\n";
        }
        return [texts] { const SourceEdit edit(u"A.java"_s, texts.left, texts.right); };
    };
    const auto [longer, shorter] = millisecondsOf(editOf(50'000), editOf(5'000), 5);
    bench.report(u"the edits in a source of 50,000 lines"_s, longer, u"a tenth"_s, shorter, u"ms"_s, 15);
}

void benchStacks(Bench& bench)
{
    const ForkData data = largeFork();
    const QString jfr = bench.scratchPath(u"fork.jfr"_s);
    writeFile(jfr, data.jfr).value();
    const auto [explain, print] = millisecondsOf(running(programCommand(u"asmheat"_s, {u"explain"_s, jfr})),
                                                 running({qEnvironmentVariable("ASMHEAT_JFR", u"jfr"_s), u"print"_s,
                                                          u"--events"_s, u"jdk.ExecutionSample"_s, jfr}),
                                                 5);
    bench.report(u"explain, a JFR file"_s, explain, u"jfr print"_s, print, u"ms"_s, 0.25);
    bench.report(u"summary, a recording of 150 forks: memory"_s,
                 peakMegabytesOf(programCommand(u"asmheat"_s, {u"summary"_s, recordingOf(bench, data, 30, 5)})),
                 u"a gigabyte"_s, 1000, u"MB"_s, 1);
}

} // namespace asmheat::bench
