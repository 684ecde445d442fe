#include "app/menus/menus.h"

#include "app/menus/find_field.h"
#include "app/menus/menu_builder.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/plain_label.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/graph/graph_page.h"
#include "widgets/log/log_page.h"
#include "widgets/notes/notes_page.h"
#include "widgets/overview/overview_page.h"
#include "widgets/source/source_pane.h"
#include "widgets/tree/region_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QStatusBar>

namespace asmheat {

namespace {

/// The functions that add a menu return its actions for the toolbar.
class Menus : public MenuBuilder
{
public:
    explicit Menus(MainWindow& window)
        : MenuBuilder(window)
    {
        QAction* open = addFileMenu();
        const auto [record, recordAgain] = addRecordMenu();
        addEditMenu();
        QAction* source = addViewMenu(*this, window);
        const auto [back, forward] = addGoMenu();
        const auto [compare, nextDifference, swap] = addCompareMenu();
        QAction* exporting = addExportMenu(*this, window);
        addHelpMenu();

        addButton(open, u"open", tr("Open"));
        addButton(record, u"record", tr("Record"));
        addButton(recordAgain, u"record-again", tr("Record again"), [this] { return recordingInFront() != nullptr; });
        addButton(compare, u"compare", tr("Compare"));
        addButton(exporting, u"export", tr("Export"));
        m_toolBar->addSeparator();
        addButton(back, u"back");
        addButton(forward, u"forward");
        const auto showsCode = [this] {
            return m_workspace.isVisible() && (m_workspace.currentPage() == &m_workspace.assemblyPage() ||
                                               m_workspace.currentPage() == &m_workspace.graphPage());
        };
        addButton(source, u"source", tr("Source"), showsCode);
        addButton(nextDifference, u"next", tr("Next difference"), m_isComparing);
        addButton(swap, u"swap", tr("Swap"), m_isComparing);
        addFindField();
    }

private:
    void listRecentFiles(QMenu& menu)
    {
        menu.clear();
        const QStringList paths = m_window.settings().recentFiles();
        for (const QString& path : paths)
            menu.addAction(withoutMnemonics(QDir::toNativeSeparators(path)), this,
                           [this, path] { m_session.open({path}); });
        menu.addSeparator();
        menu.addAction(tr("&Clear the list"), &m_window, &MainWindow::clearRecentFiles)->setEnabled(!paths.isEmpty());
    }

    QAction* addFileMenu()
    {
        QMenu* menu = addMenu(tr("&File"));
        QAction* open = add(tr("&Open…"), QKeySequence::Open, [this] { m_window.chooseFiles(Intent::Show); });
        QMenu* recent = menu->addMenu(tr("Open &recent"));
        connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
        add(tr("Open the &example"), {}, [this] { m_session.open({examplePath()}); });
        add(tr("&Add saved files…"), {}, [this] { m_window.chooseSavedFiles(); }, hasLog);
        menu->addSeparator();
        const auto isFile = [this](const LogPtr& log) { return !m_session.pathOf(log).isEmpty(); };
        add(
            tr("Re&load"), Qt::Key_F5,
            [this] { std::ranges::for_each(m_workspace.logsInFront(), std::bind_front(&Session::reload, &m_session)); },
            [this, isFile] { return std::ranges::any_of(m_workspace.logsInFront(), isFile); });
        add(
            tr("&Stop loading"), Qt::Key_Escape, [this] { m_session.cancelLoading(); },
            [this] { return m_session.isLoading(); });
        add(
            tr("Save &notes as…"), {}, [this] { m_window.noteFiles().chooseFile(LogPtr(m_selection.place().log)); },
            hasLog);
        const auto close = [this] {
            if (TwoSidedPage* page = m_workspace.currentTwoSidedPage())
                m_workspace.closePage(page);
            else
                m_window.closeLog(LogPtr(m_selection.place().log));
        };
        add(tr("&Close comparison or log"), Qt::CTRL | Qt::Key_W, close, hasLog);
        menu->addSeparator();
        add(tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { m_window.close(); });
        return open;
    }

    /// Of two that are compared, the right one is the later.
    LogPtr recordingInFront() const
    {
        const std::vector<LogPtr> logs = m_workspace.logsInFront();
        const auto found = std::ranges::find_last_if(logs, [](const LogPtr& log) { return log && log->recipe; });
        return found.empty() ? nullptr : found.front();
    }

    std::array<QAction*, 2> addRecordMenu()
    {
        addMenu(tr("&Record"));
        WindowRecorder& recorder = m_window.recorder();
        QAction* fresh = add(
            tr("&Record…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, [&] { recorder.recordNew(recordingInFront()); },
            [&] { return !recorder.isRunning(); });
        QAction* again = add(
            tr("Record &again"), Qt::Key_F12, [&] { recorder.recordAgain(recordingInFront()); },
            [&] { return !recorder.isRunning() && recordingInFront(); });
        add(
            tr("&Stop recording"), Qt::SHIFT | Qt::Key_F12, [&] { recorder.stop(); },
            [&] { return recorder.isRunning(); });
        connect(&recorder, &WindowRecorder::progressed, this, &MenuBuilder::stateChanged);
        connect(&recorder, &WindowRecorder::finished, this, &MenuBuilder::stateChanged);
        return {fresh, again};
    }

    void addNoteActions(QMenu* menu)
    {
        Notebook& notebook = m_session.notebook();
        QAction* undo = notebook.history().createUndoAction(menu, tr("&Undo"));
        QAction* redo = notebook.history().createRedoAction(menu, tr("Re&do"));
        undo->setShortcuts(QKeySequence::Undo);
        redo->setShortcuts(QKeySequence::Redo);
        menu->addActions({undo, redo});
        menu->addSeparator();
        const auto hasTarget = [this] { return m_workspace.noteTarget().has_value(); };
        addToContextMenus(add(tr("Add or &edit note…"), Qt::Key_N, [this] { m_workspace.editNote(); }, hasTarget));
        const auto remove = [&] {
            if (const auto target = m_workspace.noteTarget())
                notebook.write(*target, {});
        };
        QAction* deleting =
            add(tr("De&lete note"), QKeySequence::Delete, remove, [this] { return m_workspace.showsNoteToDelete(); });
        // The key must not reach a note from the tree or the inspector.
        deleting->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        m_workspace.notesPage().addAction(deleting);
        addToContextMenus(deleting);
    }

    void addEditMenu()
    {
        QMenu* menu = addMenu(tr("&Edit"));
        addNoteActions(menu);
        menu->addSeparator();
        const auto copy = [this] { QApplication::clipboard()->setText(m_workspace.currentView()->selectionText()); };
        addToContextMenus(add(tr("&Copy rows"), QKeySequence::Copy, copy, m_hasRows));
        add(tr("&Paste a log"), QKeySequence::Paste, [this] {
            if (const QMimeData* data = QApplication::clipboard()->mimeData())
                m_session.open(*data);
        });
        const auto selectAll = [this] { m_workspace.currentView()->selectAll(); };
        addToContextMenus(add(tr("Select &all"), QKeySequence::SelectAll, selectAll, m_hasRows));
        menu->addSeparator();
        add(tr("&Find…"), QKeySequence::Find, [this] { m_find->start(); }, m_hasRows);
        add(tr("Find &next"), Qt::Key_F3, [this] { m_find->findAgain(Direction::Forward); }, m_hasRows);
        add(
            tr("Find pre&vious"), Qt::SHIFT | Qt::Key_F3, [this] { m_find->findAgain(Direction::Backward); },
            m_hasRows);
        add(
            tr("Filter &regions…"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this] { m_workspace.tree().focusFilter(); },
            hasLog);
    }

    std::array<QAction*, 2> addGoMenu()
    {
        QMenu* menu = addMenu(tr("&Go"));
        const auto addRetracing = [this](const QString& text, Qt::Key key, Direction direction) {
            return add(
                text, Qt::ALT | key, [this, direction] { m_workspace.retrace(direction); },
                [this, direction] { return m_workspace.canRetrace(direction); });
        };
        QAction* back = addRetracing(tr("&Back"), Qt::Key_Left, Direction::Backward);
        QAction* forward = addRetracing(tr("&Forward"), Qt::Key_Right, Direction::Forward);
        ListingView& listing = m_workspace.assemblyPage().view();
        const Cursor& cursor = m_selection.cursor();
        const auto hasCode = [&] { return cursor.listing && !m_workspace.currentTwoSidedPage(); };
        // The listing handles Enter itself: as a shortcut it would be lost to every other widget.
        add(
            tr("Follow &jump or call\tEnter"), {}, [&] { listing.followJump(); },
            [&, hasCode] { return hasCode() && cursor.listing->destinationOf(cursor.current); });
        menu->addSeparator();
        add(tr("Next &hot instruction"), Qt::Key_H, [&] { listing.goToHot(Direction::Forward); }, hasCode);
        add(
            tr("&Previous hot instruction"), Qt::SHIFT | Qt::Key_H, [&] { listing.goToHot(Direction::Backward); },
            hasCode);
        const auto showsListing = [&] {
            return cursor.listing && m_workspace.currentPage() == &m_workspace.assemblyPage();
        };
        add(tr("Light the next &register"), Qt::Key_R, [&] { listing.lightNextRegister(); }, showsListing);
        add(
            tr("&Mark the loop's carried chain"), Qt::Key_C, [&] { listing.markChain(); },
            [&, showsListing] { return showsListing() && !cursor.listing->chainAt(cursor.current).empty(); });
        const auto stepInSource = [this](Direction direction) {
            if (m_workspace.sourcePane().isVisible())
                m_workspace.sourcePane().step(direction);
        };
        add(tr("Source of the &caller"), Qt::Key_BracketRight, [=] { stepInSource(Direction::Forward); }, hasCode);
        add(tr("Source of the call&ee"), Qt::Key_BracketLeft, [=] { stepInSource(Direction::Backward); }, hasCode);
        menu->addSeparator();
        add(tr("Region &tree"), Qt::CTRL | Qt::Key_T, [this] { m_workspace.tree().setFocus(); }, hasLog);
        const auto showing = [this](QWidget& page) { return [this, &page] { m_workspace.showPage(page); }; };
        add(tr("&Overview"), Qt::CTRL | Qt::Key_1, showing(m_workspace.overviewPage()), hasLog);
        add(tr("&Assembly"), Qt::CTRL | Qt::Key_2, showing(m_workspace.assemblyPage()), hasLog);
        add(tr("&Graph"), Qt::CTRL | Qt::Key_3, showing(m_workspace.graphPage()), hasLog);
        add(tr("&Log"), Qt::CTRL | Qt::Key_L, showing(m_workspace.logPage()), hasLog);
        add(tr("&Next tab"), QKeySequence::NextChild, [this] { m_workspace.showNextPage(Direction::Forward); }, hasLog);
        add(
            tr("Pre&vious tab"), Qt::CTRL | Qt::SHIFT | Qt::Key_Tab,
            [this] { m_workspace.showNextPage(Direction::Backward); }, hasLog);
        return {back, forward};
    }

    ComparisonPage& comparison() const { return *m_workspace.currentComparison(); }

    std::array<QAction*, 3> addCompareMenu()
    {
        using enum ComparisonPage::Part;
        QMenu* menu = addMenu(tr("&Compare"));
        QAction* with = add(tr("Compare &with…"), Qt::CTRL | Qt::Key_D, [this] { chooseComparison(m_window); }, hasLog);
        menu->addSeparator();
        const auto step = [this](Direction direction) {
            if (comparison().part() == Changes)
                comparison().showPart(Instructions);
            else
                comparison().view().goToDifference(direction);
        };
        QAction* next = add(tr("&Next difference"), Qt::Key_F8, [=] { step(Direction::Forward); }, m_isComparing);
        add(tr("&Previous difference"), Qt::SHIFT | Qt::Key_F8, [=] { step(Direction::Backward); }, m_isComparing);
        const auto showsPairs = [this] { return m_isComparing() && m_workspace.currentView() != nullptr; };
        const auto showInListing = [this] {
            if (const auto place = comparison().view().currentPlace())
                m_selection.goTo(*place);
        };
        add(tr("Show in the &listing"), Qt::CTRL | Qt::Key_Return, showInListing, showsPairs);
        const auto pin = [this] { m_window.statusBar()->showMessage(comparison().pinCurrent(), 8000); };
        add(tr("P&in this instruction to one of the other side"), Qt::Key_P, pin, showsPairs);
        add(
            tr("Remo&ve the pins"), Qt::SHIFT | Qt::Key_P, [this] { comparison().removePins(); },
            [this, showsPairs] { return showsPairs() && comparison().hasPins(); });
        menu->addSeparator();
        QAction* swap = add(
            tr("&Swap sides"), Qt::CTRL | Qt::SHIFT | Qt::Key_X,
            [this] { m_workspace.currentTwoSidedPage()->swapSides(); },
            [this] { return m_workspace.currentTwoSidedPage() != nullptr; });
        addToggle(tr("&Fold identical code"), Qt::CTRL | Qt::SHIFT | Qt::Key_K, &Preferences::foldsIdenticalCode);
        addToggle(tr("Ignore &register choice"), Qt::CTRL | Qt::Key_R, &Preferences::ignoresRegisters);
        const auto showOtherPart = [this] {
            comparison().showPart(comparison().part() == Changes ? Instructions : Changes);
        };
        checkWhile(add(tr("What &changed"), Qt::CTRL | Qt::Key_M, showOtherPart, m_isComparing),
                   [this] { return m_isComparing() && comparison().part() == Changes; });
        return {with, next, swap};
    }

    void addHelpMenu()
    {
        addMenu(tr("&Help"));
        add(tr("&About asmheat"), {}, [this] {
            QMessageBox::about(
                &m_window, tr("About asmheat"),
                tr("asmheat %1\n\nShows where the time of Java code goes, down to its instructions.\nMIT licence. "
                   "Built with Qt %2 and KSyntaxHighlighting.")
                    .arg(QApplication::applicationVersion(), QLatin1StringView(qVersion())));
        });
    }

    void addFindField()
    {
        auto* spring = new QWidget;
        spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_toolBar->addWidget(spring);
        m_toolBar->addWidget(m_find);
        connect(m_find, &FindField::remarked, this,
                [this](const QString& text) { m_window.statusBar()->showMessage(text, 4000); });
        connect(this, &MenuBuilder::stateChanged, m_find,
                [this] { m_find->setView(m_hasRows() ? m_workspace.currentView() : nullptr); });
    }

    Session& m_session = m_window.session();
    Selection& m_selection = m_window.selection();
    FindField* m_find = new FindField;
    const Condition m_hasRows = [this] { return hasLog() && m_workspace.currentView(); };
    const Condition m_isComparing = [this] { return m_workspace.currentComparison() != nullptr; };
};

} // namespace

void addMenus(MainWindow& window)
{
    auto* menus = new Menus(window);
    Q_EMIT menus->stateChanged();
}

} // namespace asmheat
