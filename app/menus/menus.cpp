#include "app/menus/menus.h"

#include "app/menus/export_menu.h"
#include "app/menus/find_field.h"
#include "app/menus/menu_builder.h"
#include "app/menus/view_menu.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/plain_label.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/graph/graph_page.h"
#include "widgets/log/log_page.h"
#include "widgets/notes/notes_page.h"
#include "widgets/overview/overview_page.h"
#include "widgets/overview/slice_dialog.h"
#include "widgets/source/source_pane.h"
#include "widgets/tree/region_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QStatusBar>
#include <QToolBar>

namespace asmheat {

namespace {

/// Lives only while the menus are built: the actions refer to the window's parts, never to this.
class Menus
{
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit Menus(MainWindow& window)
        : m_builder(*new MenuBuilder(window))
        , m_find(new FindField)
    {
        QAction* open = addFileMenu(window, window.session(), window.selection(), window.workspace());
        const QList<QAction*> recording = addRecordMenu(window.recorder(), window.workspace());
        QMenu* edit = m_builder.addMenu(tr("&Edit"));
        addNoteActions(edit, window.notebook(), window.workspace());
        addEditActions(edit, window.session(), window.workspace());
        auto* view = new ViewMenu(window.options(), window.selection(), &window);
        window.menuBar()->addMenu(view);
        RegionTree& tree = window.workspace().tree();
        QAction* showsTree = m_builder.add(
            view, tr("Region t&ree"), Qt::Key_F9, [&tree] { tree.setVisible(tree.isHidden()); }, m_builder.hasLog());
        m_builder.checkWhile(showsTree, [&tree] { return !tree.isHidden(); });
        view->addPaneAction(showsTree);
        addSliceAction(view, window);
        const QList<QAction*> going = addGoMenu(window.selection(), window.workspace());
        const QList<QAction*> comparing = addCompareMenu(window, window.workspace(), *view);
        QAction* exporting = addExportMenu(window);
        addHelpMenu(window);

        m_builder.addButton(open, u"open", tr("Open"));
        m_builder.addButton(recording.front(), u"record", tr("Record"));
        m_builder.addButton(recording.back(), u"record-again", tr("Record again"), showsRecording(window.workspace()));
        m_builder.addButton(comparing.front(), u"compare", tr("Compare"));
        m_builder.addButton(exporting, u"export", tr("Export"));
        m_builder.toolBar().addSeparator();
        m_builder.addButton(going.front(), u"back");
        m_builder.addButton(going.back(), u"forward");
        for (const auto all = view->listingActions(); QAction * action : all)
            m_builder.enableWhile(action, m_builder.hasLog());
        m_builder.addButton(view->sourceAction(), u"source", tr("Source"), showsCode(window.workspace()));
        m_builder.addButton(comparing[1], u"next", tr("Next difference"), m_builder.isComparing());
        m_builder.addButton(comparing[2], u"swap", tr("Swap"), m_builder.isComparing());
        addFindField(window);
        m_builder.refresh();
    }

private:
    static MenuBuilder::Condition showsCode(const Workspace& workspace)
    {
        return [&workspace] {
            return workspace.isVisible() && (workspace.currentPage() == &workspace.assemblyPage() ||
                                             workspace.currentPage() == &workspace.graphPage());
        };
    }

    void addSliceAction(QMenu* menu, MainWindow& window)
    {
        const auto ask = [&window] {
            const auto fork = window.selection().place().resolved().forkRef();
            if (!fork || !fork->report().samples)
                return;
            auto* dialog = new SliceDialog(fork->log->slice.value_or(Slice()), *fork->report().samples, &window);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            QObject::connect(dialog, &SliceDialog::chosen, &window, [&window, log = fork->log](const Slice& slice) {
                window.session().limit(window.selection().latest(log), slice);
            });
            dialog->open();
        };
        menu->addSeparator();
        m_builder.add(menu, tr("P&art of the recording…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, ask,
                      [&window] { return window.selection().place().log && window.selection().place().log->slice; });
    }

    static void listRecentFiles(QMenu& menu, MainWindow& window)
    {
        menu.clear();
        const QStringList paths = window.settings().recentFiles();
        for (const QString& path : paths)
            menu.addAction(withoutMnemonics(QDir::toNativeSeparators(path)), &window,
                           [&window, path] { window.session().open({path}); });
        menu.addSeparator();
        menu.addAction(tr("&Clear the list"), &window, &MainWindow::clearRecentFiles)->setEnabled(!paths.isEmpty());
    }

    QAction* addFileMenu(MainWindow& window, Session& session, Selection& selection, Workspace& workspace)
    {
        QMenu* menu = m_builder.addMenu(tr("&File"));
        QAction* open =
            m_builder.add(menu, tr("&Open…"), QKeySequence::Open, [&window] { window.chooseFiles(Intent::Show); });
        QMenu* recent = menu->addMenu(tr("Open &recent"));
        QObject::connect(recent, &QMenu::aboutToShow, &window, [&window, recent] { listRecentFiles(*recent, window); });
        m_builder.add(menu, tr("Open the &example"), {}, [&session] { session.open({examplePath()}); });
        m_builder.add(menu, tr("&Add saved files…"), {}, [&window] { window.chooseSavedFiles(); }, m_builder.hasLog());
        menu->addSeparator();
        m_builder.add(
            menu, tr("Re&load"), Qt::Key_F5,
            [&] { std::ranges::for_each(workspace.logsInFront(), std::bind_front(&Session::reload, &session)); },
            [&] {
                return std::ranges::any_of(workspace.logsInFront(),
                                           [&](const LogPtr& log) { return !session.pathOf(log).isEmpty(); });
            });
        m_builder.add(
            menu, tr("&Stop loading"), Qt::Key_Escape, [&] { session.cancelLoading(); },
            [&] { return session.isLoading(); });
        m_builder.add(
            menu, tr("Save &notes as…"), {}, [&] { window.noteFiles().chooseFile(LogPtr(selection.place().log)); },
            m_builder.hasLog());
        const auto close = [&] {
            if (TwoSidedPage* page = workspace.currentTwoSidedPage())
                workspace.closePage(page);
            else
                window.closeLog(LogPtr(selection.place().log));
        };
        m_builder.add(menu, tr("&Close comparison or log"), Qt::CTRL | Qt::Key_W, close, m_builder.hasLog());
        menu->addSeparator();
        m_builder.add(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [&window] { window.close(); });
        return open;
    }

    /// Of two that are compared, the right one is the later.
    static LogPtr recordingInFront(const Workspace& workspace)
    {
        const std::vector<LogPtr> logs = workspace.logsInFront();
        const auto found = std::ranges::find_last_if(logs, [](const LogPtr& log) { return log && log->recipe; });
        return found.empty() ? nullptr : found.front();
    }

    static MenuBuilder::Condition showsRecording(const Workspace& workspace)
    {
        return [&workspace] { return recordingInFront(workspace) != nullptr; };
    }

    QList<QAction*> addRecordMenu(WindowRecorder& recorder, const Workspace& workspace)
    {
        QMenu* menu = m_builder.addMenu(tr("&Record"));
        QAction* fresh = m_builder.add(
            menu, tr("&Record…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
            [&] { recorder.recordNew(recordingInFront(workspace)); }, [&] { return !recorder.isRunning(); });
        QAction* again = m_builder.add(
            menu, tr("Record &again"), Qt::Key_F12, [&] { recorder.recordAgain(recordingInFront(workspace)); },
            [&] { return !recorder.isRunning() && recordingInFront(workspace); });
        m_builder.add(
            menu, tr("&Stop recording"), Qt::SHIFT | Qt::Key_F12, [&] { recorder.stop(); },
            [&] { return recorder.isRunning(); });
        QObject::connect(&recorder, &WindowRecorder::progressed, &m_builder, &MenuBuilder::refresh);
        QObject::connect(&recorder, &WindowRecorder::finished, &m_builder, &MenuBuilder::refresh);
        return {fresh, again};
    }

    void addNoteActions(QMenu* menu, Notebook& notebook, Workspace& workspace)
    {
        QAction* undo = notebook.history().createUndoAction(menu, tr("&Undo"));
        QAction* redo = notebook.history().createRedoAction(menu, tr("Re&do"));
        undo->setShortcuts(QKeySequence::Undo);
        redo->setShortcuts(QKeySequence::Redo);
        menu->addActions({undo, redo});
        menu->addSeparator();
        const auto hasTarget = [&] { return workspace.noteTarget().has_value(); };
        m_builder.addToContextMenus(
            m_builder.add(menu, tr("Add or &edit note…"), Qt::Key_N, [&] { workspace.editNote(); }, hasTarget));
        const auto remove = [&] {
            if (const auto target = workspace.noteTarget())
                notebook.write(*target, {});
        };
        QAction* deleting = m_builder.add(menu, tr("De&lete note"), QKeySequence::Delete, remove,
                                          [&] { return workspace.showsNoteToDelete(); });
        // The key must not reach a note from the tree or the inspector.
        deleting->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        workspace.notesPage().addAction(deleting);
        m_builder.addToContextMenus(deleting);
        menu->addSeparator();
    }

    QAction* addExportMenu(MainWindow& window)
    {
        auto* menu = new ExportMenu(window);
        window.menuBar()->addMenu(menu);
        m_builder.enableWhile(menu->menuAction(), m_builder.hasLog());
        const QList<QAction*> actions = menu->actions();
        for (QAction* action : actions) {
            m_builder.enableWhile(action, m_builder.hasLog());
            m_builder.addToContextMenus(action);
        }
        return actions.front();
    }

    void addEditActions(QMenu* menu, Session& session, Workspace& workspace)
    {
        const auto hasRows = m_builder.hasRows();
        m_builder.addToContextMenus(m_builder.add(
            menu, tr("&Copy rows"), QKeySequence::Copy,
            [&] { QApplication::clipboard()->setText(workspace.currentView()->selectionText()); }, hasRows));
        m_builder.add(menu, tr("&Paste a log"), QKeySequence::Paste, [&] {
            if (const QMimeData* data = QApplication::clipboard()->mimeData())
                session.open(*data);
        });
        m_builder.addToContextMenus(m_builder.add(
            menu, tr("Select &all"), QKeySequence::SelectAll, [&] { workspace.currentView()->selectAll(); }, hasRows));
        menu->addSeparator();
        FindField* find = m_find;
        m_builder.add(menu, tr("&Find…"), QKeySequence::Find, [find] { find->start(); }, hasRows);
        m_builder.add(menu, tr("Find &next"), Qt::Key_F3, [find] { find->findAgain(Direction::Forward); }, hasRows);
        m_builder.add(
            menu, tr("Find pre&vious"), Qt::SHIFT | Qt::Key_F3, [find] { find->findAgain(Direction::Backward); },
            hasRows);
        m_builder.add(
            menu, tr("Filter &regions…"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [&] { workspace.tree().focusFilter(); },
            m_builder.hasLog());
    }

    /// Returns the actions for the toolbar, as does the next.
    QList<QAction*> addGoMenu(Selection& selection, Workspace& workspace)
    {
        QMenu* menu = m_builder.addMenu(tr("&Go"));
        ListingView& listing = workspace.assemblyPage().view();
        QAction* back = m_builder.add(
            menu, tr("&Back"), Qt::ALT | Qt::Key_Left, [&] { workspace.retrace(Direction::Backward); },
            [&] { return workspace.canRetrace(Direction::Backward); });
        QAction* forward = m_builder.add(
            menu, tr("&Forward"), Qt::ALT | Qt::Key_Right, [&] { workspace.retrace(Direction::Forward); },
            [&] { return workspace.canRetrace(Direction::Forward); });
        // The listing handles Enter itself: as a shortcut it would be lost to every other widget.
        m_builder.add(
            menu, tr("Follow &jump or call\tEnter"), {}, [&] { listing.followJump(); },
            [&] {
                const Cursor& cursor = selection.cursor();
                return cursor.listing && cursor.listing->destinationOf(cursor.current);
            });
        menu->addSeparator();
        const auto hasCode = [&] { return selection.cursor().listing && !workspace.currentTwoSidedPage(); };
        m_builder.add(
            menu, tr("Next &hot instruction"), Qt::Key_H, [&] { listing.goToHot(Direction::Forward); }, hasCode);
        m_builder.add(
            menu, tr("&Previous hot instruction"), Qt::SHIFT | Qt::Key_H, [&] { listing.goToHot(Direction::Backward); },
            hasCode);
        m_builder.add(
            menu, tr("Light the next &register"), Qt::Key_R, [&] { listing.lightNextRegister(); },
            [&, hasCode] { return hasCode() && workspace.currentPage() == &workspace.assemblyPage(); });
        m_builder.add(
            menu, tr("&Mark the loop's carried chain"), Qt::Key_C, [&] { listing.markChain(); },
            [&, hasCode] {
                return hasCode() && workspace.currentPage() == &workspace.assemblyPage() &&
                       !selection.cursor().listing->chainAt(selection.cursor().current).empty();
            });
        const auto stepInSource = [&workspace](Direction direction) {
            if (workspace.sourcePane().isVisible())
                workspace.sourcePane().step(direction);
        };
        m_builder.add(menu, tr("Source of the &caller"), Qt::Key_BracketRight,
                      std::bind_front(stepInSource, Direction::Forward), hasCode);
        m_builder.add(menu, tr("Source of the call&ee"), Qt::Key_BracketLeft,
                      std::bind_front(stepInSource, Direction::Backward), hasCode);
        menu->addSeparator();
        const auto hasLog = m_builder.hasLog();
        m_builder.add(menu, tr("Region &tree"), Qt::CTRL | Qt::Key_T, [&] { workspace.tree().setFocus(); }, hasLog);
        m_builder.add(
            menu, tr("&Overview"), Qt::CTRL | Qt::Key_1, [&] { workspace.showPage(workspace.overviewPage()); }, hasLog);
        m_builder.add(
            menu, tr("&Assembly"), Qt::CTRL | Qt::Key_2, [&] { workspace.showPage(workspace.assemblyPage()); }, hasLog);
        m_builder.add(
            menu, tr("&Graph"), Qt::CTRL | Qt::Key_3, [&] { workspace.showPage(workspace.graphPage()); }, hasLog);
        m_builder.add(menu, tr("&Log"), Qt::CTRL | Qt::Key_L, [&] { workspace.showPage(workspace.logPage()); }, hasLog);
        m_builder.add(
            menu, tr("&Next tab"), QKeySequence::NextChild, [&] { workspace.showNextPage(Direction::Forward); },
            hasLog);
        m_builder.add(
            menu, tr("Pre&vious tab"), QKeySequence::PreviousChild,
            [&] { workspace.showNextPage(Direction::Backward); }, hasLog);
        return {back, forward};
    }

    QList<QAction*> addCompareMenu(MainWindow& window, Workspace& workspace, ViewMenu& view)
    {
        QMenu* menu = m_builder.addMenu(tr("&Compare"));
        const auto isComparing = m_builder.isComparing();
        QAction* with = m_builder.add(
            menu, tr("Compare &with…"), Qt::CTRL | Qt::Key_D, [&] { window.chooseComparison(); }, m_builder.hasLog());
        menu->addSeparator();
        const auto goToDifference = [&workspace](Direction direction) {
            ComparisonPage& page = *workspace.currentComparison();
            if (page.part() == ComparisonPage::Part::Changes)
                page.showPart(ComparisonPage::Part::Instructions);
            else
                page.view().goToDifference(direction);
        };
        QAction* next = m_builder.add(
            menu, tr("&Next difference"), Qt::Key_F8, [=] { goToDifference(Direction::Forward); }, isComparing);
        m_builder.add(
            menu, tr("&Previous difference"), Qt::SHIFT | Qt::Key_F8, [=] { goToDifference(Direction::Backward); },
            isComparing);
        m_builder.add(
            menu, tr("Show in the &listing"), Qt::CTRL | Qt::Key_Return,
            [&] {
                if (const auto place = workspace.currentComparison()->view().currentPlace())
                    window.selection().goTo(*place);
            },
            [&, isComparing] { return isComparing() && workspace.currentView() != nullptr; });
        const auto showsPairs = [&, isComparing] { return isComparing() && workspace.currentView() != nullptr; };
        m_builder.add(
            menu, tr("P&in this instruction to one of the other side"), Qt::Key_P,
            [&] { window.statusBar()->showMessage(workspace.currentComparison()->pinCurrent(), 8000); }, showsPairs);
        m_builder.add(
            menu, tr("Remo&ve the pins"), Qt::SHIFT | Qt::Key_P, [&] { workspace.currentComparison()->removePins(); },
            [&, showsPairs] { return showsPairs() && workspace.currentComparison()->hasPins(); });
        menu->addSeparator();
        QAction* swap = m_builder.add(
            menu, tr("&Swap sides"), Qt::CTRL | Qt::SHIFT | Qt::Key_X,
            [&] { workspace.currentTwoSidedPage()->swapSides(); },
            [&] { return workspace.currentTwoSidedPage() != nullptr; });
        view.addToggle(*menu, tr("&Fold identical code"), Qt::CTRL | Qt::SHIFT | Qt::Key_K,
                       &Preferences::foldsIdenticalCode);
        view.addToggle(*menu, tr("Ignore &register choice"), Qt::CTRL | Qt::Key_R, &Preferences::ignoresRegisters);
        const auto showsChanges = [&, isComparing] {
            return isComparing() && workspace.currentComparison()->part() == ComparisonPage::Part::Changes;
        };
        QAction* changes = m_builder.add(
            menu, tr("What &changed"), Qt::CTRL | Qt::Key_M,
            [&, showsChanges] {
                workspace.currentComparison()->showPart(showsChanges() ? ComparisonPage::Part::Instructions
                                                                       : ComparisonPage::Part::Changes);
            },
            isComparing);
        m_builder.checkWhile(changes, showsChanges);
        return {with, next, swap};
    }

    void addHelpMenu(MainWindow& window)
    {
        m_builder.add(m_builder.addMenu(tr("&Help")), tr("&About asmheat"), {}, [&window] {
            QMessageBox::about(
                &window, tr("About asmheat"),
                tr("asmheat %1\n\nShows where the time of Java code goes, down to its instructions.\nMIT licence. "
                   "Built with Qt %2 and KSyntaxHighlighting.")
                    .arg(QApplication::applicationVersion(), QLatin1StringView(qVersion())));
        });
    }

    void addFindField(MainWindow& window)
    {
        auto* spring = new QWidget;
        spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_builder.toolBar().addWidget(spring);
        m_builder.toolBar().addWidget(m_find);
        QObject::connect(m_find, &FindField::remarked, &window,
                         [&window](const QString& text) { window.statusBar()->showMessage(text, 4000); });
        QObject::connect(&m_builder, &MenuBuilder::refreshed, m_find,
                         [&window, find = m_find, hasRows = m_builder.hasRows()] {
                             find->setView(hasRows() ? window.workspace().currentView() : nullptr);
                         });
    }

    MenuBuilder& m_builder;
    FindField* m_find;
};

} // namespace

void addMenus(MainWindow& window)
{
    const Menus menus(window);
}

} // namespace asmheat
