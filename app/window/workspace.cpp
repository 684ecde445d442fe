#include "app/window/workspace.h"

#include "app/window/page_tabs.h"
#include "core/compare/pairing.h"
#include "core/notes/anchoring.h"
#include "core/pages/overview.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/compare/runs_page.h"
#include "widgets/graph/graph_page.h"
#include "widgets/log/log_page.h"
#include "widgets/notes/note_editor.h"
#include "widgets/notes/notes_page.h"
#include "widgets/overview/overview_page.h"
#include "widgets/source/source_pane.h"
#include "widgets/source/source_view.h"
#include "widgets/tree/region_tree.h"

#include <QApplication>

#include <utility>

namespace asmheat {

namespace {

/// For a whole log, the benchmark that pairs with the other side's.
Place sideAgainst(const Place& place, const Place& other)
{
    Place side{place.log, place.benchmark, place.fork, place.region};
    // A benchmark's only fork is no choice of the user's.
    if (side.benchmark && side.log->benchmarks[*side.benchmark].forks.size() == 1)
        side.fork.reset();
    if (side.benchmark)
        return side;
    for (const BenchmarkPair& pair : pairBenchmarks(*place.log, *other.log)) {
        if (pair.right == other.resolved().benchmark)
            side.benchmark = pair.left;
    }
    return side;
}

} // namespace

Workspace::Workspace(Selection& selection, ViewOptions& options, Notebook& notebook, QWidget* parent)
    : Panes(selection, options, notebook, parent)
    , m_selection(selection)
    , m_options(options)
    , m_notebook(notebook)
    , m_tabs(new PageTabs)
    , m_overview(new OverviewPage(selection, options))
    , m_assembly(new AssemblyPage(selection, options, notebook))
    , m_graph(new GraphPage(selection, options))
    , m_log(new LogPage(selection, options))
    , m_notes(new NotesPage(selection, notebook))
    , m_noteEditor(new NoteEditor(notebook))
{
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->addTab(m_overview, tr("Overview"));
    m_tabs->addTab(m_assembly, tr("Assembly"));
    m_tabs->addTab(m_graph, tr("Graph"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->setTabVisible(m_tabs->addTab(m_notes, tr("Notes")), false);
    m_tabs->setCurrentWidget(m_assembly);
    auto* middle = new QWidget;
    auto* layout = flushLayout(*middle);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_noteEditor);
    placeAround(middle);

    connect(this, &Panes::treeToggled, this, &Workspace::pageChanged);
    connect(m_tabs, &QTabWidget::currentChanged, this, &Workspace::suitPanes);
    connect(m_tabs, &PageTabs::closeRequested, this, &Workspace::closePage);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { m_openingJob.cancel(); });
    connect(&notebook, &Notebook::changed, this, &Workspace::pageChanged);
    connect(&m_assembly->view(), &ListingView::selectionChanged, this, &Workspace::pageChanged);
    connect(m_notes, &NotesPage::tallied, this, &Workspace::entitleNotes);
    connect(m_noteEditor, &NoteEditor::finished, this, [this] { currentPage()->setFocus(); });
    connect(&m_assembly->view(), &ListingView::noteActivated, this, &Workspace::editNote);
    const QWidget* source = &sourcePane().view();
    connect(qApp, &QApplication::focusChanged, source, [this, source](const QWidget* old, const QWidget* now) {
        if (old == source || now == source)
            Q_EMIT pageChanged();
    });
    connect(&selection, &Selection::leaving, this, [this](bool isMove) {
        if (isMove || currentTwoSidedPage())
            rememberHere();
    });
    connect(&selection, &Selection::navigated, this, &Workspace::suitTabToPlace);
    connect(&selection, &Selection::comparisonRequested, this, &Workspace::compare);
}

QWidget* Workspace::currentPage() const
{
    return m_tabs->currentWidget();
}

TwoSidedPage* Workspace::currentTwoSidedPage() const
{
    return qobject_cast<TwoSidedPage*>(currentPage());
}

ComparisonPage* Workspace::currentComparison() const
{
    return qobject_cast<ComparisonPage*>(currentPage());
}

RowView* Workspace::currentView() const
{
    if (const ComparisonPage* comparison = currentComparison();
        comparison && comparison->part() == ComparisonPage::Part::Changes)
        return nullptr;
    return sourcePane().view().hasFocus() ? &sourcePane().view() : currentPage()->findChild<RowView*>();
}

std::optional<NoteTarget> Workspace::noteTarget() const
{
    auto target = noteTargetOfPage();
    if (target)
        target->log = m_selection.latest(target->log);
    return target && target->log ? target : std::nullopt;
}

bool Workspace::showsNoteToDelete() const
{
    const auto target = noteTarget();
    return target && m_notebook.noteAt(*target) && currentPage() != m_graph && !sourcePane().view().hasFocus();
}

std::vector<LogPtr> Workspace::logsInFront() const
{
    if (const TwoSidedPage* page = currentTwoSidedPage())
        return page->logs();
    return {m_selection.place().log};
}

std::optional<NoteTarget> Workspace::noteTargetOfPage() const
{
    if (const ComparisonPage* comparison = currentComparison())
        return comparison->noteTarget();
    if (currentPage() == m_notes)
        return m_notes->noteTarget();
    if (const Cursor& cursor = m_selection.cursor(); currentPage() == m_graph && cursor.listing)
        return NoteTarget{cursor.listing->fork().log,
                          anchorAt(cursor.listing->fork(), cursor.listing->code(), cursor.instructions)};
    return currentPage() == m_assembly ? m_assembly->view().noteTarget() : std::nullopt;
}

void Workspace::editNote()
{
    if (const auto target = noteTarget())
        m_noteEditor->edit(*target);
}

void Workspace::retrace(Direction direction)
{
    if (!canRetrace(direction))
        return;
    const History::Stop stop = m_history.step(direction, here());
    if (stop.page) {
        showPage(*stop.page);
    } else {
        m_selection.setPlace(stop.place);
        suitTabToPlace();
    }
    if (const ComparisonPage* comparison = currentComparison())
        comparison->view().goToPair(stop.pair);
    Q_EMIT pageChanged();
}

void Workspace::showPage(QWidget& page)
{
    m_tabs->setCurrentWidget(&page);
    page.setFocus();
}

void Workspace::showNextPage(Direction direction)
{
    const int start = m_tabs->currentIndex() + static_cast<int>(direction);
    const auto next =
        findAround(m_tabs->count(), start, direction, [this](int tab) { return m_tabs->isTabVisible(tab); });
    showPage(*m_tabs->widget(next.value_or(0)));
}

void Workspace::showLog(const LogPtr& log)
{
    if (opensOnSuite(*log)) {
        m_selection.goTo({log});
        showPage(*m_overview);
        Q_EMIT logShown();
        return;
    }
    const Place hottest = Place{log}.resolved();
    const int benchmark = hottest.benchmark.value_or(0);
    m_selection.goTo(hottest);
    showPage(*m_assembly);
    const auto work = [log, benchmark](const Job::Handle&) {
        return opensOnOverview(log) ? std::optional(overviewOf(log, benchmark)) : std::nullopt;
    };
    m_openingJob.start(work, [this, place = Place{log, benchmark}](std::optional<FactPage> overview) {
        if (overview) {
            m_selection.setPlace(FollowedPlace(place));
            m_overview->showAtOnce(place, std::move(*overview));
            showPage(*m_overview);
        }
        Q_EMIT logShown();
    });
}

void Workspace::compare(const Place& left, const Place& right)
{
    const bool isOfManyPairs =
        !left.benchmark && !right.benchmark && !left.log->ending && pairBenchmarks(*left.log, *right.log).size() > 1;
    const Place one = isOfManyPairs ? left : sideAgainst(left, right);
    const Place other = isOfManyPairs ? right : sideAgainst(right, left);
    for (TwoSidedPage* page : m_tabs->closablePages()) {
        if (page->left() == one && page->right() == other) {
            crossTo(*page);
            return;
        }
    }
    if (isOfManyPairs) {
        addPage(new RunsPage(m_selection, m_options, {}), one, other);
        return;
    }
    auto* page = new ComparisonPage(m_selection, m_options, m_notebook);
    connect(&page->view(), &ComparisonView::noteActivated, this, &Workspace::editNote);
    connect(&page->view(), &ComparisonView::leaving, this, &Workspace::rememberHere);
    connect(&page->view(), &ComparisonView::selectionChanged, this, &Workspace::pageChanged);
    connect(page, &ComparisonPage::changed, this, &Workspace::suitPanes);
    addPage(page, one, other);
}

void Workspace::compareRuns(const std::vector<LogPtr>& logs)
{
    addPage(new RunsPage(m_selection, m_options, {logs.begin() + 1, logs.end() - 1}), {logs.front()}, {logs.back()});
}

void Workspace::closePage(TwoSidedPage* page)
{
    m_tabs->removeTab(m_tabs->indexOf(page));
    m_history.forget(*page, here());
    Q_EMIT pageChanged();
    page->deleteLater();
    currentPage()->setFocus();
}

void Workspace::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    m_openingJob.cancel();
    m_noteEditor->replaceLog(old, reloaded);
    for (TwoSidedPage* page : m_tabs->closablePages()) {
        if (page->shows(old) && reloaded)
            page->replaceLog(old, reloaded);
        else if (page->shows(old))
            closePage(page);
    }
    m_history.replaceLog(old, reloaded);
    if (const auto last = !reloaded && m_selection.place().log == old ? m_history.takeLastPlace() : std::nullopt)
        m_selection.setPlace(*last);
}

History::Stop Workspace::here() const
{
    if (TwoSidedPage* page = currentTwoSidedPage())
        return {.page = page, .pair = currentComparison() ? currentComparison()->view().currentKey() : PairKey()};
    return {.place = FollowedPlace(m_selection.placeOfCursor())};
}

void Workspace::rememberHere()
{
    m_history.leave(here());
    Q_EMIT pageChanged();
}

void Workspace::crossTo(QWidget& page)
{
    if (&page != currentPage())
        rememberHere();
    showPage(page);
}

void Workspace::entitleNotes(int notes, int unfitting)
{
    const int tab = m_tabs->indexOf(m_notes);
    if (notes == 0 && currentPage() == m_notes)
        showPage(*m_assembly);
    m_tabs->setTabVisible(tab, notes > 0);
    m_tabs->setTabText(tab, unfitting > 0 ? tr("Notes (%1, %2 not fitting)").arg(notes).arg(unfitting)
                                          : tr("Notes (%1)").arg(notes));
    Q_EMIT pageChanged();
}

void Workspace::suitPanes()
{
    const std::map<const QWidget*, Middle> kinds{
        {m_overview, Middle::Overview}, {m_assembly, Middle::Listing}, {m_graph, Middle::Graph}};
    if (const ComparisonPage* comparison = currentComparison())
        suit(comparison->part() == ComparisonPage::Part::Instructions ? Middle::Pairs : Middle::Other);
    else
        suit(valueAt(kinds, currentPage()).value_or(Middle::Other));
    Q_EMIT pageChanged();
}

void Workspace::suitTabToPlace()
{
    m_openingJob.cancel();
    const Place& place = m_selection.place();
    const bool namesCode = place.region || place.listedRegion;
    const bool treeHasFocus = holdsFocus(tree());
    QWidget* page = currentPage();
    if (page == m_log)
        return;
    if (!place.fork)
        page = m_overview;
    else if ((namesCode || page != m_overview) && (page != m_graph || !treeHasFocus))
        page = m_assembly;

    if (treeHasFocus)
        m_tabs->setCurrentWidget(page);
    else
        showPage(*page);
}

void Workspace::addPage(TwoSidedPage* page, const Place& left, const Place& right)
{
    m_tabs->addClosable(page);
    page->setSides(FollowedPlace(left), FollowedPlace(right));
    crossTo(*page);
}

} // namespace asmheat
