#include "core/output/comparison_text.h"
#include "core/output/export_text.h"
#include "core/read/jfr/heat.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>

namespace asmheat::test {

namespace {

/// Each is `Class::method:line` frames from the outermost in, with its share of the samples.
using Stacks = std::vector<std::pair<QString, double>>;

/// A recording of `org.example.Bench.run`, whose three forks score `score`, and a share of `scatter` more and less.
std::shared_ptr<Log> recordingOf(const QString& name, double score, const QStringList& source, const Stacks& stacks,
                                 double scatter = 0.01)
{
    Samples samples{.threads = {{u"worker"_s, Samples::Role::Benchmark, 1}}, .event = u"cpu-clock"_s, .seconds = 4};
    for (const auto& [frames, percent] : stacks) {
        StackId stack;
        for (const auto all = frames.split(u' '); const QString& frame : all)
            stack = samples.stacks.extended(
                stack, {{Method(frame.section(u':', 0, 2)), 0,
                         frame.count(u':') > 2 ? std::optional(frame.section(u':', 3).toInt()) : std::nullopt},
                        Tier::C2});
        samples.all.push_back(
            {.weight = 40 * percent, .count = qRound(40 * percent), .stack = stack, .part = Samples::Part::Timed});
    }
    Report report{.samples = std::make_shared<const Samples>(std::move(samples))};
    settleSampledCode(report);

    auto log = std::make_shared<Log>(name);
    log->benchmarks = parsed(scoresText("run", {(1 - scatter) * score, score, (1 + scatter) * score}))->benchmarks;
    log->benchmarks.front().name = u"org.example.Bench.run"_s;
    log->benchmarks.front().score.reset();
    for (Fork& fork : log->benchmarks.front().forks)
        fork.report = report;
    log->recipe.emplace();
    log->sources = {{u"org/example/Bench.java"_s, source.join(u'\n').toUtf8()}};
    return log;
}

ChangesPage pageOf(const LogPtr& left, const LogPtr& right)
{
    return ChangesPage(compare(Side::at({left}).value(), Side::at({right}).value()));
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
        QCOMPARE(shownLinesOf(page).constLast(), u"names.contains(name);"_s);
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

    void aCommentHidesNoChangeInAnotherFile()
    {
        const QString call = u" lib.Text::pad:1"_s;
        const auto before =
            recordingOf(u"a"_s, 100, classWith({u"Text.pad(Layout.WIDTH);"_s}),
                        {{u"org.example.Bench::run:3"_s + call, 20}, {u"org.example.Bench::run:3"_s, 80}});
        const auto after =
            recordingOf(u"b"_s, 400, classWith({u"Text.pad(Layout.WIDTH); // Wide."_s}),
                        {{u"org.example.Bench::run:3"_s + call, 80}, {u"org.example.Bench::run:3"_s, 20}});
        const QString reason = u"Text.pad at Bench.java:3 takes longer (+300 ns/op)."_s;
        QVERIFY(pageOf(before, after).text.scoreHeadline.contains(u"times as long"_s));
        QCOMPARE(
            pageOf(before, after).lead(),
            reason +
                u" In the files that have samples, the edit changes only comments, layout or the order of methods."_s);

        before->checksums = {{u"org/example/Bench.java"_s, u"1"_s},
                             {u"org/example/Layout.java"_s, u"2"_s},
                             {u"org/example/Same.java"_s, u"3"_s},
                             {u"pom.xml"_s, u"4"_s}};
        after->checksums = {{u"org/example/Bench.java"_s, u"5"_s},
                            {u"org/example/Layout.java"_s, u"6"_s},
                            {u"org/example/Same.java"_s, u"3"_s},
                            {u"pom.xml"_s, u"7"_s}};
        QCOMPARE(pageOf(before, after).lead(), reason);
        QVERIFY(changesAsText(pageOf(before, after)).contains(u"\nLayout.java and pom.xml have changed too."_s));
    }

    void aCheapCallDoesNotGetTheTimeOfItsLine()
    {
        const QString line = u"org.example.Bench::run:3 "_s;
        const LogPtr shared = recordingOf(u"a"_s, 100, classWith({u"json.read(text);"_s}),
                                          {{line + u"lib.Json::read:1 lib.Json::readAll:1 lib.Reader::next:1"_s, 100}});
        const LogPtr fresh = recordingOf(u"b"_s, 2000, classWith({u"new Json().read(text);"_s}),
                                         {{line + u"lib.Json::<init>:1"_s, 10},
                                          {line + u"lib.Json::read:1 lib.Json::readAll:1 lib.Json::adapter:1"_s, 85},
                                          {line + u"lib.Json::read:1 lib.Json::readAll:1 lib.Reader::next:1"_s, 5}});
        QCOMPARE(
            pageOf(shared, fresh).lead(),
            u"The edited code at Bench.java:3, which now calls Json.<init>, takes longer (+1900 ns/op), most of that in Json.adapter."_s);
        QCOMPARE(
            pageOf(fresh, shared).lead(),
            u"The edited code at Bench.java:3, which no longer calls Json.<init>, takes less time (−1900 ns/op), most of that in Json.adapter."_s);
    }

    void scoresThatScatterDoNotHideWhatAnEditDid()
    {
        const auto with = [](const QString& name, const QString& type, double percent) {
            return recordingOf(
                name, 100 + percent,
                classWith({type + u" names;"_s, u"int a;"_s, u"int b;"_s, u"names.contains(name);"_s, u"work();"_s}),
                {{u"org.example.Bench::run:6 lib.%1::contains:1"_s.arg(type), percent},
                 {u"org.example.Bench::run:7"_s, 100 - percent}},
                0.3);
        };
        const ChangesPage page = pageOf(with(u"a"_s, u"Set"_s, 2), with(u"b"_s, u"List"_s, 20));
        QVERIFY(!page.changes.slower);
        QCOMPARE(page.lead(),
                 u"List.contains now runs (20% of the samples). The difference in the scores may only be noise."_s);
        QCOMPARE(shownLinesOf(page).constLast(), u"names.contains(name);"_s);
    }

    void aKnownCauseIsNamedWithTheTimeOfItsLine()
    {
        const QString line = u"org.example.Bench::run:3 "_s;
        const QString compiles = u" java.util.regex.Pattern::compile:1"_s;
        const QString other = u"org.example.Bench::run:4 java.lang.String::matches:1"_s + compiles;
        const LogPtr before =
            recordingOf(u"a"_s, 100, classWith({u"Text.tidy(a.replaceAll(b, c));"_s, u"a.matches(d);"_s}),
                        {{line + u"java.lang.String::replaceAll:1"_s + compiles, 30},
                         {line + u"lib.Text::tidy:1"_s, 50},
                         {other, 20}});
        const LogPtr after =
            recordingOf(u"b"_s, 20, classWith({u"// Not needed."_s, u"a.matches(d);"_s}), {{other, 100}});
        QCOMPARE(
            pageOf(before, after).lead(),
            u"String.replaceAll, which compiles a regular expression each time, no longer runs, and the edited code takes less time (−80 ns/op)."_s);
    }

    void partsThatKeepTheirSharesAreNoReason()
    {
        const Stacks stacks{{u"org.example.Bench::run:4 lib.Json::read:1"_s, 60},
                            {u"org.example.Bench::run:5 lib.Json::write:1"_s, 40}};
        const auto with = [&stacks](const QString& name, double score, const QString& field) {
            return recordingOf(name, score, classWith({field, u"Json.read();"_s, u"Json.write();"_s}), stacks);
        };
        const ChangesPage page = pageOf(with(u"a"_s, 100, u"int size = 10;"_s), with(u"b"_s, 200, u"int size = 20;"_s));
        QVERIFY(page.changes.reasons.empty());
        QVERIFY2(page.lead().startsWith(u"The methods have kept their shares"_s), qPrintable(page.lead()));
    }

    void twoLibraryCallsThatChangeInOppositeWaysAreBothReal()
    {
        const auto with = [](const QString& name, double score, const QString& field, double percent) {
            return recordingOf(name, score, classWith({field, u"Json.read();"_s, u"Json.write();"_s}),
                               {{u"org.example.Bench::run:4 lib.Json::read:1"_s, percent},
                                {u"org.example.Bench::run:5 lib.Json::write:1"_s, 100 - percent}});
        };
        QCOMPARE(pageOf(with(u"a"_s, 100, u"int eager = 0;"_s, 8), with(u"b"_s, 125, u"int eager = 1;"_s, 88)).lead(),
                 u"Json.read at Bench.java:4 takes longer (+102 ns/op). Other code makes up for 77 ns/op of that."_s);
    }

    void aRenamedMethodIsTheSameMethod()
    {
        const auto with = [](const QString& name, const QString& method) {
            return recordingOf(
                name, 100,
                classWith({method + u"();"_s, u"void %1() {"_s.arg(method), u"sum = sum * 31 + next;"_s, u"}"_s}),
                {{u"org.example.Bench::run:3 org.example.Bench::%1:5"_s.arg(method), 100}});
        };
        const ChangesPage page = pageOf(with(u"a"_s, u"checksum"_s), with(u"b"_s, u"digest"_s));
        QVERIFY(page.changes.reasons.empty());
        QVERIFY2(changesAsText(page).contains(u"Bench.digest (was Bench.checksum), its own code"_s),
                 qPrintable(changesAsText(page)));
    }

    void aFileThatIsNewOrDeletedIsShown()
    {
        const auto without =
            recordingOf(u"a"_s, 100, classWith({u"work();"_s}), {{u"org.example.Bench::run:3"_s, 100}});
        const auto with = recordingOf(u"b"_s, 50, classWith({u"Hashes.fold();"_s}),
                                      {{u"org.example.Bench::run:3 org.example.Hashes::fold:1"_s, 100}});
        with->sources.push_back({u"org/example/Hashes.java"_s, "class Hashes { static void fold() {} }\n"});
        without->checksums = {{u"org/example/Bench.java"_s, u"1"_s}};
        with->checksums = {{u"org/example/Bench.java"_s, u"2"_s}, {u"org/example/Hashes.java"_s, u"3"_s}};
        const QString text = changesAsText(pageOf(without, with));
        QVERIFY2(text.contains(QRegularExpression(uR"(Hashes.java: new\n +50 +\+ 1  class Hashes .*\n\n)"_s)) &&
                     !text.contains(u"has changed"_s),
                 qPrintable(text));
        QVERIFY(changesAsText(pageOf(with, without)).contains(u"Hashes.java: deleted"_s));
    }

    void timeWithoutALineCountsForAMethodThatIsRewritten()
    {
        const auto with = [](const QString& line) {
            return classWith({u"find();"_s, u"void find() {"_s, line, u"}"_s});
        };
        const QString find = u"org.example.Bench::run:3 org.example.Bench::find"_s;
        const ChangesPage page =
            pageOf(recordingOf(u"a"_s, 100, with(u"for (;;) {}"_s), {{find + u":5"_s, 10}, {find, 90}}),
                   recordingOf(u"b"_s, 160, with(u"Stream.first();"_s), {{find + u":5 lib.Stream::first:1"_s, 100}}));
        QCOMPARE(page.lead(), u"Stream.first now runs (+60 ns/op)."_s);
    }

    void aReasonNamesTheLineAsItIsNow()
    {
        const auto with = [](const QString& name, double score, const QStringList& fields, double percent) {
            const QString run = u"org.example.Bench::run:%1"_s;
            return recordingOf(name, score, classWith(fields + QStringList{u"Json.read();"_s, u"work();"_s}),
                               {{run.arg(fields.size() + 3) + u" lib.Json::read:1"_s, percent},
                                {run.arg(fields.size() + 4), 100 - percent}});
        };
        QCOMPARE(pageOf(with(u"a"_s, 100, {}, 60), with(u"b"_s, 50, {u"int lazy;"_s}, 20)).lead(),
                 u"Json.read at Bench.java:4 takes less time (−50 ns/op)."_s);
    }

    void markdownShowsTheEditAsADiff()
    {
        const auto with = [](const QString& name, double score, const QString& line) {
            return recordingOf(name, score, classWith({line}), {{u"org.example.Bench::run:3"_s, 100}});
        };
        const QString text = contentAsMarkdown(
            {.chapters = {
                 {.lead = {.sections = pageOf(with(u"a"_s, 100, u"slow(); // ```"_s), with(u"b"_s, 50, u"quick();"_s))
                                           .tables}}}});
        QVERIFY2(
            text.contains(QRegularExpression(
                uR"(\n````diff\n(  .*\n)+- +100 .*slow\(\); // ```\n\+ +50 +−50 .*quick\(\);\n(  .*\n)*````\n)"_s)),
            qPrintable(text));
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
