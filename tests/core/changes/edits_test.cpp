#include "core/output/comparison_text.h"
#include "core/read/jfr/heat.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

/// Each is `Class::method:line` frames from the outermost in, with its share of the samples.
using Stacks = std::vector<std::pair<QString, double>>;

/// A recording of `org.example.Bench.run`, whose three forks score about `score`.
LogPtr recordingOf(const QString& name, double score, const QStringList& source, const Stacks& stacks)
{
    Samples samples{.threads = {{u"worker"_s, Samples::Role::Benchmark, 1}}, .event = u"cpu-clock"_s, .seconds = 4};
    for (const auto& [frames, percent] : stacks) {
        StackId stack;
        for (const auto all = frames.split(u' '); const QString& frame : all)
            stack = samples.stacks.extended(
                stack, {{Method(frame.section(u':', 0, 2)), 0, frame.section(u':', 3).toInt()}, Tier::C2});
        samples.all.push_back(
            {.weight = 40 * percent, .count = qRound(40 * percent), .stack = stack, .part = Samples::Part::Timed});
    }
    Report report{.samples = std::make_shared<const Samples>(std::move(samples))};
    settleSampledCode(report);

    const auto log = std::make_shared<Log>(name);
    log->benchmarks = parsed(scoresText("run", {0.99 * score, score, 1.01 * score}))->benchmarks;
    log->benchmarks.front().name = u"org.example.Bench.run"_s;
    log->benchmarks.front().score.reset();
    for (Fork& fork : log->benchmarks.front().forks)
        fork.report = report;
    log->recipe.emplace();
    log->sources = {{u"org/example/Bench.java"_s, source.join(u'\n').toUtf8()}};
    return log;
}

ChangesPage pageOf(const LogPtr& before, const LogPtr& after)
{
    return ChangesPage(compare(Side::at({before}).value(), Side::at({after}).value()));
}

/// The sources in the table of the edit, below the name of the file.
QStringList shownLinesOf(const ChangesPage& page)
{
    QStringList lines;
    for (const std::vector<Cell>& row : std::get<FactTable>(page.tables.front().content).rows | std::views::drop(1))
        lines << row.back().code.trimmed();
    return lines;
}

QStringList classWith(const QStringList& body)
{
    return QStringList{u"package org.example;"_s, u"class Bench {"_s} + body + QStringList{u"}"_s};
}

class EditsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aCallThatGotQuickerSaysWhatWentOutOfIt()
    {
        const QString call = u"org.example.Bench::run:3 lib.Json::read:1 "_s;
        const LogPtr before = recordingOf(
            u"a"_s, 100, classWith({u"new Json().read(text);"_s}),
            {{call + u"lib.Json::adapter:1 lib.Types::resolve:1"_s, 75}, {call + u"lib.Reader::next:1"_s, 25}});
        const LogPtr after =
            recordingOf(u"b"_s, 25, classWith({u"JSON.read(text);"_s}), {{call + u"lib.Reader::next:1"_s, 100}});
        QCOMPARE(pageOf(before, after).lead(),
                 u"Json.read at Bench.java:3 takes less time (−75 ns/op), most of that in Json.adapter."_s);
        QCOMPARE(pageOf(after, before).lead(),
                 u"Json.read at Bench.java:3 takes longer (+75 ns/op), most of that in Json.adapter."_s);
    }

    void theHeavyEditComesBeforeImportsCallersAndNewMethods()
    {
        QStringList rest{u"void run() {"_s, u"score();"_s, u"}"_s};
        const LogPtr before =
            recordingOf(u"a"_s, 100,
                        QStringList{u"import lib.Html;"_s} +
                            classWith(rest + QStringList{u"void score() {"_s, u"Html.parse();"_s, u"}"_s}),
                        {{u"org.example.Bench::run:5 org.example.Bench::score:8 lib.Html::parse:1"_s, 100}});
        rest << u"void strip() {"_s;
        for (int step = 0; step < 30; ++step)
            rest << u"step%1();"_s.arg(step);
        rest << u"} // of strip"_s << u"void score() {"_s << u"strip();"_s << u"}"_s;
        const LogPtr after =
            recordingOf(u"b"_s, 10, classWith(rest),
                        {{u"org.example.Bench::run:4 org.example.Bench::score:39 org.example.Bench::strip:27"_s, 100}});

        const ChangesPage page = pageOf(before, after);
        QCOMPARE(page.lead(), u"Html.parse no longer runs (−90 ns/op)."_s);
        const QStringList lines = shownLinesOf(page);
        QVERIFY2(lines.mid(0, 12).contains(u"strip();"_s) && lines.contains(u"void strip() {"_s) &&
                     lines.contains(u"step20();"_s),
                 qPrintable(lines.join(u'\n')));
        QVERIFY(!lines.contains(u"import lib.Html;"_s) && !lines.contains(u"score();"_s));
    }

    void aLineThatAnEditElsewhereMadeQuickerIsShown()
    {
        const auto sourceWith = [](const QString& field) {
            return classWith({field, u"int a;"_s, u"int b;"_s, u"names.contains(name);"_s});
        };
        const ChangesPage page = pageOf(recordingOf(u"a"_s, 100, sourceWith(u"List names;"_s),
                                                    {{u"org.example.Bench::run:6 lib.List::contains:1"_s, 100}}),
                                        recordingOf(u"b"_s, 10, sourceWith(u"Set names;"_s),
                                                    {{u"org.example.Bench::run:6 lib.Set::contains:1"_s, 100}}));
        QCOMPARE(shownLinesOf(page).last(), u"names.contains(name);"_s);
    }

    void aCommentClaimsNoChangeWhateverTheScores()
    {
        const ChangesPage page = pageOf(
            recordingOf(u"a"_s, 100, classWith({u"work();"_s}), {{u"org.example.Bench::run:3"_s, 100}}),
            recordingOf(u"b"_s, 80, classWith({u"// Why."_s, u"work();"_s}), {{u"org.example.Bench::run:4"_s, 100}}));
        QCOMPARE(page.text.scoreHeadline, u"b has the same hot Java as a"_s);
        QVERIFY(page.changes.reasons.empty());
        QVERIFY2(page.lead().contains(u"1.25 times apart"_s), qPrintable(page.lead()));
    }

    void theSameSourcesGetAReasonOnlyWhereTheSharesMoved()
    {
        const auto withShare = [](const QString& name, double score, double percent) {
            return recordingOf(name, score, classWith({u"Json.read();"_s, u"work();"_s}),
                               {{u"org.example.Bench::run:3 lib.Json::read:1"_s, percent},
                                {u"org.example.Bench::run:4"_s, 100 - percent}});
        };
        const QString ofLibrary = pageOf(withShare(u"a"_s, 100, 60), withShare(u"b"_s, 50, 20)).lead();
        QVERIFY2(ofLibrary.startsWith(u"Json.read at Bench.java:3 takes less time (−50 ns/op)."_s),
                 qPrintable(ofLibrary));
        QVERIFY(pageOf(withShare(u"a"_s, 100, 60), withShare(u"b"_s, 50, 60)).changes.isOnlyNoise());
    }
};

const bool isEditsTestRegistered = registerTest<EditsTest>();

} // namespace

} // namespace asmheat::test

#include "edits_test.moc"
