#include "app/menus/menu_builder.h"
#include "app/menus/menus.h"
#include "core/compare/loop_excerpts.h"
#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/export/export_dialog.h"
#include "widgets/graph/graph_page.h"
#include "widgets/graph/graph_view.h"
#include "widgets/inlining/flame_view.h"
#include "widgets/log/log_page.h"
#include "widgets/notes/notes_page.h"
#include "widgets/overview/overview_page.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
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
        offers.push_back({QMenu::tr("The selection"), CodeSubject{{cursor.listing}, cursor.instructions, unfolded},
                          stem + u"-excerpt"_s});
    offers.push_back({QMenu::tr("This code"), CodeSubject{{cursor.listing}, std::nullopt, unfolded}, stem});
    for (auto index = code.loopAt(cursor.current); index; index = code.forest.loops[*index].parent) {
        const Loop& loop = code.forest.loops[*index];
        offers.push_back({QMenu::tr("The %1").arg(listing.loopName(loop)),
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
    std::vector<Offer> offers{{QMenu::tr("What changed"), ChangesSubject{subject.comparison}, stem},
                              {QMenu::tr("The whole comparison"), subject, stem}};
    if (view.isVisible())
        std::ranges::reverse(offers);
    if (const auto loop = subject.comparison->left.hottestLoop()) {
        subject.excerpts = excerptsOfLoop(*subject.comparison, LeftOrRight::Left, *loop);
        offers.push_back({QMenu::tr("The hottest loop"), subject, stem + u"-loop"_s});
    }
    if (const IndexRange rows = view.selectedRows(); rows.size() > 1 && view.isVisible()) {
        subject.excerpts = {{view.sheet()->mark(rows.begin).pairs.begin, view.sheet()->mark(rows.last()).pairs.end}};
        offers.insert(offers.begin(), {QMenu::tr("The selection"), subject, stem});
    }
    return offers;
}

/// The narrowest first.
std::vector<Offer> offersIn(MainWindow& window)
{
    const Workspace& workspace = window.workspace();
    if (const ComparisonPage* page = workspace.currentComparison(); page && page->view().sheet())
        return offersOfComparison(page->view());
    if (const TwoSidedPage* page = workspace.currentTwoSidedPage()) {
        return {{QMenu::tr("The suite"), Suite(mapped(page->logs(), &SuiteRun::of)),
                 stemOf(*page->right().log) + u"-suite"_s}};
    }
    const Place& place = window.selection().place();
    const LogPtr& log = place.log;
    std::vector<Offer> offers = offersOfCode(window.selection().cursor(), workspace.assemblyPage().view().unfolded());
    const auto add = [&](bool isInView, const QString& title, ExportSubject subject, const QString& suffix) {
        offers.insert(isInView ? offers.begin() : offers.end(), {title, std::move(subject), stemOf(*log) + suffix});
    };
    const QWidget* page = workspace.currentPage();
    if (const ListingPtr& listing = window.selection().cursor().listing)
        add(workspace.assemblyPage().flames().hasFocus(), QMenu::tr("The flame graph"),
            DiagramSubject{listing, flamesOf(profileOf(listing->fork()))}, u"-flames"_s);
    if (const auto& graph = workspace.graphPage().view().graph())
        add(page == &workspace.graphPage(), QMenu::tr("The flow graph"), DiagramSubject{graph->listing, *graph},
            u"-graph"_s);
    add(page == &workspace.overviewPage(), QMenu::tr("The Overview"),
        OverviewSubject{{log, log->benchmarks.size() == 1 ? 0 : place.benchmark, place.fork}}, u"-overview"_s);
    add(page == &workspace.logPage() || page == &workspace.notesPage(), QMenu::tr("The whole log"),
        LogSubject{log, indicesOf(log->benchmarks) | std::ranges::to<std::vector>()}, {});
    return offers;
}

ExportChoices exportChoicesIn(MainWindow& window, Format format)
{
    const ViewOptions& options = window.options();
    const Preferences& preferences = options.preferences();
    ExportChoices chosen{.format = format,
                         .theme =
                             options.appearance().theme.isDark ? options.appearance().theme.name : preferences.theme,
                         .rows = window.workspace().currentComparison() ? preferences.comparisonOptions()
                                                                        : preferences.listingOptions()};
    chosen.rows.hiddenColumns = hiddenInExports();
    chosen.rows.notes = window.notebook().all();
    return chosen;
}

void reportExport(const MainWindow& window, const QString& text)
{
    window.statusBar()->showMessage(text, 5000);
}

void openExportDialog(MainWindow& window)
{
    QStringList inputs = window.noteFiles().paths();
    for (const LogPtr& log : window.session().logs())
        inputs << window.session().pathOf(log) << log->savedFiles;
    const QString stored = window.settings().exportFolder();
    auto* dialog = new ExportDialog(offersIn(window), exportChoicesIn(window, Format::Png),
                                    stored.isEmpty() ? QDir::currentPath() : stored, inputs, &window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &ExportDialog::exported, &window, [&window](const QString& path) {
        window.settings().setExportFolder(QFileInfo(path).path());
        reportExport(window, QMenu::tr("Exported to %1").arg(QDir::toNativeSeparators(path)));
    });
    dialog->open();
}

void copyImage(MainWindow& window, Job& job)
{
    Exporter exporter(offersIn(window).front().subject, exportChoicesIn(window, Format::Png));
    job.start([exporter = std::move(exporter)](const Job::Handle&) { return exporter.image(); },
              [&window](const Result<QImage>& image) {
                  if (!image) {
                      window.showFailure(image.error());
                      return;
                  }
                  QApplication::clipboard()->setImage(*image);
                  reportExport(window,
                               QMenu::tr("Copied an image of %1 × %2 pixels").arg(image->width()).arg(image->height()));
              });
}

void copyText(MainWindow& window, Job& job, Format format)
{
    const std::vector<Offer> all = offersIn(window);
    const auto isExcerpt = [](const Offer& offer) {
        return std::holds_alternative<CodeSubject>(offer.subject) && std::get<CodeSubject>(offer.subject).only;
    };
    const auto excerpt = format == Format::Assembly ? std::ranges::find_if(all, isExcerpt) : all.end();
    Exporter exporter((excerpt == all.end() ? all.front() : *excerpt).subject, exportChoicesIn(window, format));
    job.start([exporter = std::move(exporter)](const Job::Handle&) { return exporter.bytes(); },
              [&window](const Result<QByteArray>& text) {
                  if (!text) {
                      window.showFailure(text.error());
                      return;
                  }
                  QApplication::clipboard()->setText(QString::fromUtf8(*text));
                  reportExport(window, QMenu::tr("Copied %1").arg(counted(text->count('\n'), u"line")));
              });
}

} // namespace

QAction* addExportMenu(MenuBuilder& menus, MainWindow& window)
{
    QMenu* menu = menus.addMenu(QMenu::tr("E&xport"));
    QAction* dialog = menus.add(QMenu::tr("&Export…"), Qt::CTRL | Qt::Key_E, [&window] { openExportDialog(window); });
    menu->addSeparator();
    const auto job = std::make_shared<Job>();
    const auto asText = [&](Format format) { return [&window, job, format] { copyText(window, *job, format); }; };
    menus.add(QMenu::tr("Copy as &image"), Qt::CTRL | Qt::SHIFT | Qt::Key_I,
              [&window, job] { copyImage(window, *job); });
    menus.add(QMenu::tr("Copy as &text"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, asText(Format::Text));
    menus.add(QMenu::tr("Copy as &Markdown"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, asText(Format::Markdown));
    menus.add(QMenu::tr("Copy as &assembly"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, asText(Format::Assembly));
    menus.enableWhile(menu->menuAction(), menus.hasLog);
    for (const auto all = menu->actions(); QAction * action : all) {
        menus.enableWhile(action, menus.hasLog);
        menus.addToContextMenus(action);
    }
    return dialog;
}

} // namespace asmheat
