#include "app/menus/export_menu.h"

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "core/compare/loop_excerpts.h"
#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/graph/graph_page.h"
#include "widgets/graph/graph_view.h"
#include "widgets/inlining/flame_view.h"
#include "widgets/log/log_page.h"
#include "widgets/notes/notes_page.h"
#include "widgets/overview/overview_page.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QStatusBar>

namespace asmheat {

namespace {

QString stemOf(const Log& log)
{
    return QFileInfo(log.name).completeBaseName();
}

std::vector<Offer> offersOfCode(const Cursor& cursor, const std::set<int>& unfolded)
{
    if (!cursor.listing)
        return {};
    const Listing& listing = *cursor.listing;
    const MachineCode& code = listing.code();
    const QString stem = stemOf(*listing.fork().log);
    std::vector<Offer> offers;
    if (cursor.instructions.size() > 1)
        offers.push_back({ExportMenu::tr("The selection"), CodeSubject{{cursor.listing}, cursor.instructions, unfolded},
                          stem + u"-excerpt"_s});
    offers.push_back({ExportMenu::tr("This code"), CodeSubject{{cursor.listing}, std::nullopt, unfolded}, stem});
    for (auto index = code.loopAt(cursor.current); index; index = code.forest.loops[*index].parent) {
        const Loop& loop = code.forest.loops[*index];
        offers.push_back({ExportMenu::tr("The %1").arg(listing.loopName(loop)),
                          CodeSubject{{cursor.listing}, code.extentOf(loop), unfolded}, stem + u"-loop"_s});
    }
    return offers;
}

std::vector<Offer> offersOfComparison(const ComparisonView& view)
{
    if (!view.sheet())
        return {};
    ComparisonSubject subject = view.subject();
    const QString stem = stemOf(*subject.comparison->right.fork.log) + u"-comparison"_s;
    std::vector<Offer> offers{{ExportMenu::tr("What changed"), ChangesSubject{subject.comparison}, stem},
                              {ExportMenu::tr("The whole comparison"), subject, stem}};
    if (view.isVisible())
        std::ranges::reverse(offers);
    if (const auto loop = subject.comparison->left.hottestLoop()) {
        subject.excerpts = excerptsOfLoop(*subject.comparison, LeftOrRight::Left, *loop);
        offers.push_back({ExportMenu::tr("The hottest loop"), subject, stem + u"-loop"_s});
    }
    if (const IndexRange rows = view.selectedRows(); rows.size() > 1 && view.isVisible()) {
        subject.excerpts = {{view.sheet()->mark(rows.begin).pairs.begin, view.sheet()->mark(rows.last()).pairs.end}};
        offers.insert(offers.begin(), {ExportMenu::tr("The selection"), subject, stem});
    }
    return offers;
}

} // namespace

ExportMenu::ExportMenu(MainWindow& window)
    : QMenu(tr("E&xport"), &window)
    , m_window(window)
{
    addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this, &ExportMenu::openDialog);
    addSeparator();
    addAction(tr("Copy as &image"), Qt::CTRL | Qt::SHIFT | Qt::Key_I, this, &ExportMenu::copyImage);
    addAction(tr("Copy as &text"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] { copyText(Format::Text); });
    addAction(tr("Copy as &Markdown"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, this, [this] { copyText(Format::Markdown); });
    addAction(tr("Copy as &assembly"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this, [this] { copyText(Format::Assembly); });
}

std::vector<Offer> ExportMenu::offers() const
{
    const Workspace& workspace = m_window.workspace();
    if (const ComparisonPage* page = workspace.currentComparison(); page && page->view().sheet())
        return offersOfComparison(page->view());
    if (const TwoSidedPage* page = workspace.currentTwoSidedPage()) {
        return {{tr("The suite"),
                 Suite(page->logs() | std::views::transform(&SuiteRun::of) | std::ranges::to<std::vector>()),
                 stemOf(*page->right().log) + u"-suite"_s}};
    }
    const Place& place = m_window.selection().place();
    const LogPtr& log = place.log;
    std::vector<Offer> offers = offersOfCode(m_window.selection().cursor(), workspace.assemblyPage().view().unfolded());
    if (const ListingPtr& listing = m_window.selection().cursor().listing)
        offers.insert(workspace.assemblyPage().flames().hasFocus() ? offers.begin() : offers.end(),
                      {tr("The flame graph"), DiagramSubject{listing, flamesOf(profileOf(listing->fork()))},
                       stemOf(*log) + u"-flames"_s});
    if (const auto& graph = workspace.graphPage().view().graph())
        offers.insert(workspace.currentPage() == &workspace.graphPage() ? offers.begin() : offers.end(),
                      {tr("The flow graph"), DiagramSubject{graph->listing, *graph}, stemOf(*log) + u"-graph"_s});
    const OverviewSubject overview{{log, log->benchmarks.size() == 1 ? 0 : place.benchmark, place.fork}};
    offers.insert(workspace.currentPage() == &workspace.overviewPage() ? offers.begin() : offers.end(),
                  {tr("The Overview"), overview, stemOf(*log) + u"-overview"_s});
    const bool showsWholeLog =
        workspace.currentPage() == &workspace.logPage() || workspace.currentPage() == &workspace.notesPage();
    offers.insert(showsWholeLog ? offers.begin() : offers.end(),
                  {tr("The whole log"), LogSubject{log, indicesOf(log->benchmarks) | std::ranges::to<std::vector>()},
                   stemOf(*log)});
    return offers;
}

ExportChoices ExportMenu::choices(Format format) const
{
    const ViewOptions& options = m_window.options();
    const Preferences& preferences = options.preferences();
    ExportChoices chosen{.format = format,
                         .theme =
                             options.appearance().theme.isDark ? options.appearance().theme.name : preferences.theme,
                         .rows = m_window.workspace().currentComparison() ? preferences.comparisonOptions()
                                                                          : preferences.listingOptions()};
    chosen.rows.hiddenColumns = hiddenInExports();
    chosen.rows.notes = m_window.notebook().all();
    return chosen;
}

void ExportMenu::openDialog()
{
    QStringList inputs = m_window.noteFiles().paths();
    for (const LogPtr& log : m_window.session().logs())
        inputs << m_window.session().pathOf(log) << log->savedFiles;
    const QString stored = m_window.settings().exportFolder();
    auto* dialog = new ExportDialog(offers(), choices(Format::Png), stored.isEmpty() ? QDir::currentPath() : stored,
                                    inputs, &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExportDialog::exported, this, [this](const QString& path) {
        m_window.settings().setExportFolder(QFileInfo(path).path());
        report(tr("Exported to %1").arg(QDir::toNativeSeparators(path)));
    });
    dialog->open();
}

void ExportMenu::copyImage()
{
    m_job.start([exporter = Exporter(offers().front().subject, choices(Format::Png))](
                    const Job::Handle&) { return exporter.image(); },
                [this](const Result<QImage>& image) {
                    if (!image) {
                        m_window.showFailure(image.error());
                        return;
                    }
                    QApplication::clipboard()->setImage(*image);
                    report(tr("Copied an image of %1 × %2 pixels").arg(image->width()).arg(image->height()));
                });
}

void ExportMenu::copyText(Format format)
{
    const std::vector<Offer> all = offers();
    const auto isExcerpt = [](const Offer& offer) {
        return std::holds_alternative<CodeSubject>(offer.subject) && std::get<CodeSubject>(offer.subject).only;
    };
    const auto excerpt = format == Format::Assembly ? std::ranges::find_if(all, isExcerpt) : all.end();
    m_job.start([exporter = Exporter((excerpt == all.end() ? all.front() : *excerpt).subject, choices(format))](
                    const Job::Handle&) { return exporter.bytes(); },
                [this](const Result<QByteArray>& text) {
                    if (!text) {
                        m_window.showFailure(text.error());
                        return;
                    }
                    QApplication::clipboard()->setText(QString::fromUtf8(*text));
                    report(tr("Copied %1").arg(counted(text->count('\n'), u"line")));
                });
}

void ExportMenu::report(const QString& text) const
{
    m_window.statusBar()->showMessage(text, 5000);
}

} // namespace asmheat
