#include "app/window/menus.h"

#include "app/window/find_field.h"
#include "app/window/main_window.h"
#include "app/window/view_menu.h"
#include "app/window/workspace.h"
#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/log/log_page.h"
#include "widgets/log/log_view.h"
#include "widgets/tree/region_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace asmheat {

namespace {

class Menus : public QObject
{
    Q_OBJECT

public:
    explicit Menus(MainWindow& window)
        : QObject(&window)
        , m_window(window)
        , m_workspace(window.workspace())
        , m_selection(window.selection())
        , m_toolBar(window.addToolBar(tr("Tools")))
        , m_find(new FindField)
    {
        addFileMenu();
        addEditMenu();
        addViewMenu();
        addGoMenu();
        addHelpMenu();
        finishToolBar();

        connect(&m_selection, &Selection::placeChanged, this, &Menus::refresh);
        connect(&m_selection, &Selection::cursorChanged, this, &Menus::refresh);
        connect(&m_workspace, &Workspace::pageChanged, this, &Menus::refresh);
        connect(&window.documents(), &Documents::started, this, &Menus::refresh);
        connect(&window.documents(), &Documents::idle, this, &Menus::refresh);
        connect(m_find, &FindField::missed, this,
                [this](const QString& text) { m_window.statusBar()->showMessage(text, 4000); });
        refresh();
    }

private:
    using Condition = std::function<bool()>;

    QAction* add(QMenu* menu, const QString& text, const QKeySequence& shortcut, std::function<void()> act,
                 Condition canAct = {})
    {
        QAction* action = menu->addAction(text, shortcut, this, std::move(act));
        if (canAct)
            m_conditions.emplace_back(action, std::move(canAct));
        return action;
    }

    Condition hasLog() const
    {
        return [this] { return m_selection.place().log != nullptr; };
    }

    Condition hasRows() const
    {
        return [this] { return m_selection.place().log && m_workspace.currentView(); };
    }

    Condition hasCode() const
    {
        return [this] { return m_selection.cursor().listing != nullptr; };
    }

    ListingView& listingView() const { return m_workspace.assemblyPage().view(); }

    void addFileMenu()
    {
        Documents& documents = m_window.documents();
        QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
        QAction* open = add(menu, tr("&Open…"), QKeySequence::Open, [this] { m_window.chooseFiles(); });
        open->setIconText(tr("Open…"));
        m_toolBar->addAction(open);
        QMenu* recent = menu->addMenu(tr("Open &recent"));
        connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
        add(menu, tr("Open the &example"), {}, [&documents] { documents.open(examplePaths()); });
        menu->addSeparator();
        add(
            menu, tr("Re&load"), Qt::Key_F5, [this, &documents] { documents.reload(m_selection.place().log); },
            [this, &documents] { return !documents.pathOf(m_selection.place().log).isEmpty(); });
        add(
            menu, tr("&Stop loading"), Qt::Key_Escape, [&documents] { documents.cancelLoading(); },
            [&documents] { return documents.isLoading(); });
        add(
            menu, tr("&Close log"), Qt::CTRL | Qt::Key_W,
            [this, &documents] { documents.close(m_selection.place().log); }, hasLog());
        menu->addSeparator();
        add(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { m_window.close(); });
    }

    void listRecentFiles(QMenu& menu)
    {
        menu.clear();
        const QStringList paths = m_window.settings().recentFiles();
        for (const QString& path : paths) {
            menu.addAction(QDir::toNativeSeparators(path).replace(u'&', "&&"_L1), this,
                           [this, path] { m_window.documents().open({path}); });
        }
        menu.addSeparator();
        menu.addAction(tr("&Clear the list"), &m_window, &MainWindow::clearRecentFiles)->setEnabled(!paths.isEmpty());
    }

    void addEditMenu()
    {
        QMenu* menu = m_window.menuBar()->addMenu(tr("&Edit"));
        QAction* copy = add(
            menu, tr("&Copy as text"), QKeySequence::Copy,
            [this] { QApplication::clipboard()->setText(m_workspace.currentView()->selectionText()); }, hasRows());
        add(menu, tr("&Paste a log"), QKeySequence::Paste, [this] {
            if (const QMimeData* data = QApplication::clipboard()->mimeData())
                m_window.documents().open(*data);
        });
        QAction* all = add(
            menu, tr("Select &all"), QKeySequence::SelectAll, [this] { m_workspace.currentView()->selectAll(); },
            hasRows());
        menu->addSeparator();
        add(menu, tr("&Find…"), QKeySequence::Find, [this] { m_find->start(); }, hasRows());
        add(menu, tr("Find &next"), Qt::Key_F3, [this] { m_find->findAgain(Direction::Forward); }, hasRows());
        add(
            menu, tr("Find pre&vious"), Qt::SHIFT | Qt::Key_F3, [this] { m_find->findAgain(Direction::Backward); },
            hasRows());
        add(
            menu, tr("Filter &regions…"), Qt::CTRL | Qt::SHIFT | Qt::Key_F,
            [this] { m_workspace.tree().focusFilter(); }, hasLog());

        for (RowView* view : m_workspace.findChildren<RowView*>()) {
            view->setContextMenuPolicy(Qt::ActionsContextMenu);
            view->addActions({copy, all});
        }
    }

    void addViewMenu()
    {
        auto* menu = new ViewMenu(m_window.options(), m_selection, &m_window);
        m_window.menuBar()->addMenu(menu);
        addToolBarGap();
        for (QAction* action : menu->toolBarActions()) {
            m_toolBar->addAction(action);
            m_conditions.emplace_back(action, hasLog());
        }
    }

    void addGoMenu()
    {
        QMenu* menu = m_window.menuBar()->addMenu(tr("&Go"));
        QAction* back = add(
            menu, tr("&Back"), Qt::ALT | Qt::Key_Left, [this] { m_selection.goBack(); },
            [this] { return m_selection.canGoBack(); });
        QAction* forward = add(
            menu, tr("&Forward"), Qt::ALT | Qt::Key_Right, [this] { m_selection.goForward(); },
            [this] { return m_selection.canGoForward(); });
        // The listing handles Enter itself: as a shortcut it would be lost to every other widget.
        QAction* follow = add(
            menu, tr("Follow &jump\tEnter"), {}, [this] { listingView().followJump(); },
            [this] {
                const Cursor& cursor = m_selection.cursor();
                return cursor.listing && cursor.listing->code().graph.jumpTarget(cursor.current);
            });
        menu->addSeparator();
        QAction* nextHot = add(
            menu, tr("Next &hot instruction"), Qt::Key_H, [this] { listingView().goToHot(Direction::Forward); },
            hasCode());
        add(
            menu, tr("&Previous hot instruction"), Qt::SHIFT | Qt::Key_H,
            [this] { listingView().goToHot(Direction::Backward); }, hasCode());
        menu->addSeparator();
        add(menu, tr("Region &tree"), Qt::CTRL | Qt::Key_T, [this] { m_workspace.tree().setFocus(); }, hasLog());
        add(
            menu, tr("&Assembly"), Qt::CTRL | Qt::Key_2, [this] { m_workspace.showPage(m_workspace.assemblyPage()); },
            hasLog());
        add(menu, tr("&Log"), Qt::CTRL | Qt::Key_L, [this] { m_workspace.showPage(m_workspace.logPage()); }, hasLog());

        nextHot->setIconText(tr("Next hot (H)"));
        back->setIconText(u"←"_s);
        forward->setIconText(u"→"_s);
        addToolBarGap();
        m_toolBar->addActions({back, forward, nextHot});
        listingView().addActions({follow, back});
    }

    void addHelpMenu()
    {
        QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
        add(menu, tr("&About asmheat"), {}, [this] {
            QMessageBox::about(
                &m_window, tr("About asmheat"),
                tr("asmheat %1\n\nA viewer for the hot assembly in JMH perfasm logs.\nMIT licence. Built with Qt "
                   "%2 and KSyntaxHighlighting.")
                    .arg(QApplication::applicationVersion(), QLatin1StringView(qVersion())));
        });
    }

    void addToolBarGap()
    {
        auto* gap = new QWidget;
        gap->setFixedWidth(8);
        m_toolBar->addWidget(gap);
    }

    void finishToolBar()
    {
        for (QToolButton* button : m_toolBar->findChildren<QToolButton*>()) {
            const QAction* action = button->defaultAction();
            if (!action)
                continue;
            button->setAutoRaise(false);
            button->setPopupMode(QToolButton::InstantPopup);
            const QString name = action->text().remove(u'&');
            button->setAccessibleName(name);
            button->defaultAction()->setToolTip(dotted({name, action->shortcut().toString(QKeySequence::NativeText)}));
        }
        auto* spring = new QWidget;
        spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_toolBar->addWidget(spring);
        m_toolBar->addWidget(m_find);
        m_toolBar->setMovable(false);
        m_toolBar->setToolButtonStyle(Qt::ToolButtonTextOnly);
        m_toolBar->setContentsMargins(6, 0, 6, 3);
        m_toolBar->layout()->setSpacing(5);
    }

    void refresh()
    {
        for (const auto& [action, canAct] : m_conditions)
            action->setEnabled(canAct());
        m_find->setView(hasRows()() ? m_workspace.currentView() : nullptr);
    }

    MainWindow& m_window;
    Workspace& m_workspace;
    Selection& m_selection;
    QToolBar* m_toolBar;
    FindField* m_find;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace

void addMenus(MainWindow& window)
{
    new Menus(window);
}

} // namespace asmheat

#include "menus.moc"
