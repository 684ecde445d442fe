#include "core/pages/export_subject.h"

#include "core/pages/cells.h"
#include "core/pages/changes_page.h"
#include "core/pages/overview.h"
#include "core/pages/suite_page.h"
#include "core/rows/legend.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/explanation.h"
#include "core/wording/names.h"
#include "core/wording/suite_text.h"

#include <QFileInfo>

namespace asmheat {

namespace {

using Tone = Paragraph::Tone;

QString provenanceOf(const ForkRef& fork)
{
    const Benchmark& benchmark = fork.benchmark();
    QString score = scoreText(benchmark, fork.fork());
    if (score.isEmpty())
        score = benchmark.score ? scoreText(benchmark) + u" over all forks"_s : u"no score in the log"_s;
    const QString& name = benchmark.name.isEmpty() ? benchmarkTitle(benchmark) : benchmark.name;
    const QString& jvm = benchmark.setup.vmVersion.isEmpty() ? benchmark.setup.vmInvoker : benchmark.setup.vmVersion;
    return dotted({runBesideTitle(benchmark), (name + u' ' + parametersText(benchmark)).trimmed(),
                   forkTitle(benchmark, fork.forkIndex), score, jvm.isEmpty() ? u"JVM not named in the log"_s : jvm});
}

RowOptions narrowed(RowOptions options, std::optional<IndexRange> only, const std::set<int>& unfolded)
{
    options.only = only;
    options.unfolded = unfolded;
    return options;
}

Chapter codeChapter(const ListingPtr& listing, const RowOptions& options)
{
    const ForkRef& fork = listing->fork();
    const auto table = std::make_shared<const RowTable>(listing, options);
    Chapter chapter{.lead = {regionTitle(listing->compilation().origin), provenanceOf(fork)}, .body = table};
    for (const int region : listing->compilation().regions)
        chapter.anchors << anchorOf({fork.log, fork.benchmarkIndex, fork.forkIndex, region});
    const QString excerpt =
        options.only ? u"Shown: "_s + dotted({counted(options.only->size(), u"instruction"),
                                              table->format().phrases(listing->compilation().heat.sum(*options.only))})
                     : QString();
    addParagraph(chapter.lead.sections,
                 {dotted({listingFacts(*listing), listingSummary(*listing, table->format())}), excerpt}, Tone::Plain);
    addParagraph(chapter.lead.sections, listingCaveats(*listing, table->format()), Tone::Callout);
    return chapter;
}

Chapter codelessChapter(const ForkRef& fork, int index)
{
    const Region& region = fork.report().regions[index];
    Chapter chapter{.anchors = {anchorOf({fork.log, fork.benchmarkIndex, fork.forkIndex, index})},
                    .lead = {regionTitle(region.origin), provenanceOf(fork)}};
    addParagraph(chapter.lead.sections, {HeatFormat(fork, Unit::Percent).phrases(region.total)}, Tone::Plain);
    addParagraph(chapter.lead.sections, {explain(whyNoCode(fork.report(), region)).text()}, Tone::Callout);
    return chapter;
}

Chapter suiteChapter(const Suite& suite, const Progress& progress)
{
    Chapter chapter{.anchors = {u"benchmarks"_s}, .lead = suitePageOf(suite, reasonsOfRows(suite, progress))};
    QStringList jvms;
    const QStringList names = runNamesOf(suite);
    for (const auto& [run, name] : std::views::zip(suite.runs, names)) {
        for (const int index : run.benchmarks) {
            if (const QString& jvm = run.log->benchmarks[index].setup.vmVersion; !jvm.isEmpty())
                jvms << u"%1: %2"_s.arg(name, jvm);
        }
    }
    jvms.removeDuplicates();
    addParagraph(chapter.closing, jvms, Tone::Muted);
    return chapter;
}

Chapter overviewChapter(const Place& place, const Progress& progress)
{
    if (const auto index = place.benchmark)
        return {.anchors = {anchorOf({place.log, index})}, .lead = overviewOf(place.log, *index, place.fork)};
    return suiteChapter(Suite(runsIn(SuiteRun::of(place.log))), progress);
}

void addFork(ExportContent& content, const ForkRef& fork, const RowOptions& options)
{
    auto chapters = mapped(listingsOf(fork, fork.report().samples ? Scope::Hot : Scope::All),
                           [&options](const ListingPtr& listing) { return codeChapter(listing, options); });
    for (const int region : indicesOf(fork.report().regions)) {
        if (fork.report().regions[region].instructions.empty())
            chapters.push_back(codelessChapter(fork, region));
    }
    if (!chapters.empty())
        chapters.front().anchors << anchorOf(Place::of(fork));
    for (Chapter& chapter : chapters) {
        chapter.depth = 1;
        chapter.lead.title = dotted({forkTitle(fork.benchmark(), fork.forkIndex), chapter.lead.title});
        content.chapters.push_back(std::move(chapter));
    }
}

ExportContent contentFor(const CodeSubject& subject, const RowOptions& options, const Progress& /*progress*/)
{
    ExportContent content{forkFacts(subject.listings.front()->fork())};
    for (const ListingPtr& listing : subject.listings)
        content.chapters.push_back(codeChapter(listing, narrowed(options, subject.only, subject.unfolded)));
    Chapter& last = content.chapters.back();
    addParagraph(last.closing, {legendOf(*std::get<ListedRows>(last.body))}, Tone::Muted);
    return content;
}

void addProvenance(std::vector<Section>& sections, const ChangesPage& page)
{
    addParagraph(
        sections,
        {u"Left: "_s + provenanceOf(page.changes.forks.left), u"Right: "_s + provenanceOf(page.changes.forks.right)},
        Tone::Muted);
}

Chapter changesChapter(const ChangesPage& page, const NotesByLog& notes)
{
    Chapter chapter{
        .anchors = {u"changes"_s},
        .lead = {page.text.scoreHeadline, page.scores.empty() ? page.text.scoreLine() : QString(), page.scores},
        .closing = page.code};
    std::vector<Section>& lead = chapter.lead.sections;
    addParagraph(lead, {page.lead()}, Tone::Lead);
    addParagraph(lead, page.text.caveats, Tone::Callout);
    appendTo(lead, page.circumstances);
    appendTo(lead, noteSections(page.changes.forks, notes));
    appendTo(lead, page.tables);
    addProvenance(lead, page);
    return chapter;
}

Chapter facingChapter(const ComparisonPtr& comparison, const VerdictText& text, const RowOptions& options)
{
    const auto sheet = std::make_shared<const ComparisonSheet>(comparison, options);
    const auto titleOf = [](const QString& name, const Side& side) {
        return dotted({name, scoreText(side.fork.benchmark(), side.fork.fork()), coverageText(side)});
    };
    Chapter chapter{.anchors = {options.only ? u"excerpt%1"_s.arg(options.only->begin) : u"comparison"_s},
                    .lead = {u"Instructions"_s, hotCounts(*comparison)}};
    if (sheet->rowCount() > 0)
        chapter.body =
            FacingRows{sheet, titleOf(text.leftName, comparison->left), titleOf(text.rightName, comparison->right)};
    addParagraph(chapter.closing, legendOf(*sheet), Tone::Muted, u"How to read this"_s);
    if (sheet->rowCount() > 0)
        chapter.closing.push_back({.content = Paragraph{pictureKeyOf(*sheet), Tone::Muted}, .isKey = true});
    return chapter;
}

ExportContent contentFor(const ChangesSubject& subject, const RowOptions& options, const Progress& /*progress*/)
{
    const ChangesPage page(*subject.comparison);
    return {.title = page.text.scoreHeadline,
            .chapters = {changesChapter(page, options.notes)},
            .largestPicture = QSize(1400, 1600),
            .fitsComment = true};
}

ExportContent contentFor(const ComparisonSubject& subject, const RowOptions& options, const Progress& /*progress*/)
{
    const ChangesPage page(*subject.comparison);
    ExportContent content{page.text.scoreHeadline};
    auto& chapters = content.chapters;
    if (subject.excerpts.empty()) {
        chapters = {changesChapter(page, options.notes),
                    facingChapter(subject.comparison, page.text, narrowed(options, {}, subject.unfolded))};
        chapters.back().lead.sections = {instructionCounts(*subject.comparison, page.text)};
        return content;
    }
    for (const IndexRange excerpt : subject.excerpts) {
        if (!chapters.empty())
            chapters.back().closing.clear();
        chapters.push_back(facingChapter(subject.comparison, page.text, narrowed(options, excerpt, subject.unfolded)));
        chapters.back().lead = {u"The other side's loop"_s,
                                u"Its instructions have too little in common with those above to face them."_s};
    }
    FactPage& lead = chapters.front().lead = {page.text.scoreHeadline, page.text.scoreLine()};
    addParagraph(lead.sections, {page.lead(), page.text.loop}, Tone::Plain);
    appendTo(lead.sections, page.circumstances);
    addProvenance(lead.sections, page);
    addParagraph(lead.sections, page.text.caveats, Tone::Callout);
    return content;
}

ExportContent contentFor(const DiagramSubject& subject, const RowOptions& options, const Progress& /*progress*/)
{
    Chapter chapter = subject.listing
                          ? codeChapter(subject.listing, options)
                          : Chapter{.anchors = {u"flames"_s},
                                    .lead = {benchmarkTitle(subject.fork.benchmark()), provenanceOf(subject.fork)}};
    chapter.body = subject.diagram;
    const auto* graph = std::get_if<GraphLayout>(&subject.diagram);
    if (graph)
        chapter.closing.push_back({.content = Paragraph{graphKey(), Tone::Muted}, .isKey = true});
    addParagraph(chapter.closing, {graph ? graphCaveat(*graph) : std::get<Flames>(subject.diagram).caveat},
                 Tone::Muted);
    return {forkFacts(subject.fork), {chapter}};
}

ExportContent contentFor(const OverviewSubject& subject, const RowOptions& /*options*/, const Progress& progress)
{
    const Chapter chapter = overviewChapter(subject.place, progress);
    return {.title = chapter.lead.title, .chapters = {chapter}, .fitsComment = !subject.place.benchmark};
}

ExportContent contentFor(const LogSubject& subject, const RowOptions& options, const Progress& progress)
{
    const LogPtr& log = subject.log;
    ExportContent content{.title = printable(QFileInfo(log->name).fileName()), .hasIndex = true};
    if (subject.benchmarks.size() > 1)
        content.chapters.push_back(overviewChapter({log}, stepOf(progress, 0, 0.3)));
    for (const int done : indicesOf(subject.benchmarks)) {
        if (!progress(0.3 + 0.7 * done / countOf(subject.benchmarks)))
            break;
        const int index = subject.benchmarks[done];
        content.chapters.push_back(overviewChapter({log, index}, progress));
        // The Overview sums forks with stacks, and each has all the code that ran, so one stands for them.
        const Benchmark& benchmark = log->benchmarks[index];
        for (const int fork : indicesOf(benchmark.forks)) {
            if (!benchmark.forks[fork].hasStacks() || fork == typicalFork(benchmark))
                addFork(content, {log, index, fork}, options);
        }
    }
    return content;
}

ExportContent contentFor(const Suite& suite, const RowOptions& /*options*/, const Progress& progress)
{
    const Chapter chapter = suiteChapter(suite, progress);
    return {.title = chapter.lead.title, .chapters = {chapter}, .fitsComment = true};
}

} // namespace

QString anchorOf(const Place& place)
{
    const auto part = [](QChar letter, std::optional<int> index) {
        return index ? letter + QString::number(*index + 1) : QString();
    };
    return part(u'b', place.benchmark) + part(u'f', place.fork) + part(u'r', place.region) +
           part(u'x', place.listedRegion);
}

ExportContent contentOf(const ExportSubject& subject, const RowOptions& options, const Progress& progress)
{
    return std::visit([&](const auto& each) { return contentFor(each, options, progress); }, subject);
}

} // namespace asmheat
