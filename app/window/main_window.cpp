#include "app/window/main_window.h"

#include "app/menus/menus.h"
#include "app/window/desktop_style.h"
#include "app/window/status_line.h"
#include "app/window/workspace.h"
#include "core/compare/pairing.h"
#include "core/support/text.h"
#include "widgets/common/drop_overlay.h"
#include "widgets/common/explanation_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/notes/note_editor.h"
#include "widgets/record/record_bar.h"
#include "widgets/start/start_page.h"
#include "widgets/tree/region_tree.h"

#include <QAbstractScrollArea>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTimer>
#include <QtEvents>

namespace asmheat {

MainWindow::MainWindow(QSettings& store, Session& session, QWidget* parent)
    : QMainWindow(parent)
    , m_settings(store)
    , m_options(m_settings.preferences())
    , m_session(session)
    , m_noteFiles(m_session, m_settings, *this)
    , m_failures(new MessageBar(MessageBar::Kind::Failure))
    , m_workspace(new Workspace(m_selection, m_options, m_session.notebook()))
    , m_pages(new QStackedWidget)
    , m_dropOverlay(new DropOverlay(this))
{
    m_pages->addWidget(m_workspace);
    m_failures->setObjectName("failures");
    setCentralWidget(new QWidget);
    auto* layout = flushLayout(*centralWidget());
    layout->addWidget(makeRecordBar());
    layout->addWidget(m_failures);
    auto* unsaved = new MessageBar(MessageBar::Kind::LastingFailure);
    layout->addWidget(unsaved);
    connect(&m_noteFiles, &NoteFiles::unsavedChanged, unsaved, &MessageBar::setMessage);
    layout->addWidget(m_pages, 1);

    setStatusBar(makeStatusLine(*this));
    addMenus(*this);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    connect(&m_selection, &Selection::placeChanged, this, &MainWindow::followPlace);
    connectSession();
    connectOptions();

    const Settings::Layout stored = m_settings.layout();
    if (constexpr QSize roomForFrame(16, 64); !restoreGeometry(stored.geometry))
        resize(QSize(1400, 860).boundedTo(screen()->availableSize() - roomForFrame));
    m_workspace->restoreState(stored.splitter);
    followPlace();
}

MainWindow::~MainWindow()
{
    // The widgets refer to this class's members, and so must go before them.
    m_selection.disconnect();
    m_workspace->disconnect();
    m_session.notebook().history().disconnect();
    delete takeCentralWidget();
    delete statusBar();
}

void MainWindow::showWhenLoaded(std::chrono::milliseconds longestWait)
{
    auto* patience = new QTimer(this);
    connect(patience, &QTimer::timeout, this, [this, patience] {
        patience->stop();
        patience->deleteLater();
        show();
    });
    const auto giveUp = [patience] { patience->start(0); };
    connect(&m_session, &Session::failed, patience, giveUp);
    connect(m_workspace, &Workspace::logShown, patience, giveUp);
    patience->start(m_session.isLoading() ? longestWait : std::chrono::milliseconds(0));
}

void MainWindow::chooseFiles(Intent intent)
{
    const QString folder = QFileInfo(m_settings.recentFiles().value(0)).path();
    m_session.open(
        QFileDialog::getOpenFileNames(this, intent == Intent::Show ? tr("Open Logs") : tr("Compare With"), folder),
        intent);
}

void MainWindow::chooseSavedFiles()
{
    const QStringList paths = QFileDialog::getOpenFileNames(this, tr("Add a JFR File, a HotSpot Log or Saved Samples"),
                                                            QFileInfo(m_selection.place().log->name).path());
    m_session.addSavedFiles(m_selection.place().log, paths);
}

void MainWindow::clearRecentFiles()
{
    m_settings.clearRecentFiles();
    renewStartPage();
}

void MainWindow::closeLog(const LogPtr& log)
{
    if (mayClose(log))
        m_session.close(m_selection.latest(log));
}

bool MainWindow::mayClose(const LogPtr& log)
{
    return m_workspace->noteEditor().mayClose(m_selection.latest(log)) && m_noteFiles.mayClose(log);
}

void MainWindow::showFailure(const Error& error)
{
    constexpr qsizetype mostLines = 4;
    QStringList lines = m_failures->message().split(u'\n', Qt::SkipEmptyParts) << error.text();
    lines.removeDuplicates();
    m_failures->setMessage(lines.last(std::min(lines.size(), mostLines)).join(u'\n'));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    m_dragsSavedFiles = Session::areSavedFiles(*event->mimeData());
    dragMoveEvent(event);
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event)
{
    if (event->source() || !Session::canOpen(*event->mimeData()))
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (const LogPtr& open = m_selection.place().log;
        open && (m_dragsSavedFiles || event->mimeData()->urls().size() < 2))
        m_dropOverlay->offer(QFileInfo(open->name).fileName(), m_dragsSavedFiles, event->position());
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    m_dropOverlay->hide();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const bool compares = m_dropOverlay->isVisible() && m_dropOverlay->comparesAt(event->position());
    m_dropOverlay->hide();
    if (compares && m_dragsSavedFiles)
        m_session.addSavedFiles(m_selection.place().log, localFilesIn(*event->mimeData()));
    else
        m_session.open(*event->mimeData(), compares ? Intent::Compare : Intent::Show);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton)
        m_workspace->retrace(Direction::Backward);
    else if (event->button() == Qt::ForwardButton)
        m_workspace->retrace(Direction::Forward);
}

void MainWindow::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        renewStartPage();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_recorder.isRunning()) {
        m_closesAfterRecording = m_closesAfterRecording || m_recorder.stopIfAgreed();
        // It may have ended while the question was open.
        if (m_recorder.isRunning() || !std::exchange(m_closesAfterRecording, false)) {
            event->ignore();
            return;
        }
    }
    event->setAccepted(std::ranges::all_of(m_session.logs(), [this](const LogPtr& log) { return mayClose(log); }));
    m_settings.setLayout({saveGeometry(), m_workspace->saveState()});
}

bool MainWindow::focusNextPrevChild(bool next)
{
    const bool hasMoved = QMainWindow::focusNextPrevChild(next);
    if (QWidget* reached = focusWidget();
        qobject_cast<QAbstractScrollArea*>(reached) != nullptr || qobject_cast<ExplanationView*>(reached) != nullptr)
        outlineWhileFocused(*reached);
    return hasMoved;
}

QWidget* MainWindow::makeRecordBar()
{
    auto* bar = new RecordBar;
    connect(bar, &RecordBar::stopRequested, &m_recorder, &WindowRecorder::stop);
    connect(&m_selection, &Selection::recordingRequested, &m_recorder, &WindowRecorder::recordSides);
    connect(&m_recorder, &WindowRecorder::progressed, bar, &RecordBar::showProgress);
    connect(&m_recorder, &WindowRecorder::finished, bar, [this, bar](const Recordings& outcome) {
        bar->showOutcome(outcome);
        for (const QString& path : outcome.paths)
            m_settings.addRecentFile(QFileInfo(path).canonicalFilePath());
        if (std::exchange(m_closesAfterRecording, false) || Interruption::hasCome())
            close();
    });
    return bar;
}

void MainWindow::connectSession()
{
    connect(&m_session, &Session::added, &m_workspace->tree(), &RegionTree::addLog);
    connect(&m_session, &Session::replaced, &m_workspace->tree(), &RegionTree::replaceLog);
    connect(&m_session, &Session::replaced, m_workspace, &Workspace::replaceLog);

    connect(&m_selection, &Selection::sliceRequested, &m_session, &Session::limit);
    connect(&m_session, &Session::opened, this, &MainWindow::showOpened);
    connect(&m_session, &Session::started, m_failures, [this] { m_failures->setMessage({}); });
    connect(&m_session, &Session::failed, this, &MainWindow::showFailure);
    connect(&m_noteFiles, &NoteFiles::failed, this, &MainWindow::showFailure);
    connect(&m_noteFiles, &NoteFiles::stored, m_failures, [this] { m_failures->setMessage({}); });
}

void MainWindow::connectOptions()
{
    const auto suitPalette = [this] {
        applyPalette(m_options.appearance().theme, m_options.preferences().theme.isEmpty());
    };
    const auto store = [this] { m_settings.setPreferences(m_options.preferences()); };
    connect(&m_options, &ViewOptions::appearanceChanged, this, suitPalette);
    connect(&m_options, &ViewOptions::appearanceChanged, this, store);
    connect(&m_options, &ViewOptions::contentChanged, this, store);
    const auto tellSession = [this] {
        m_session.setReading(m_options.preferences().decoding, m_options.preferences().sourcePlaces);
    };
    connect(&m_options, &ViewOptions::contentChanged, this, tellSession);
    tellSession();
    suitPalette();
}

void MainWindow::showOpened(const std::vector<LogPtr>& logs, Intent intent)
{
    for (const LogPtr& log : logs) {
        if (const QString path = m_session.pathOf(log); !path.isEmpty())
            m_settings.addRecentFile(path);
    }
    if (const LogPtr open = m_selection.place().log; open && intent == Intent::Compare && logs.size() == 1) {
        m_workspace->compare({open}, {logs.front()});
        return;
    }
    // Of a before and an after, the other tabs show the after.
    m_workspace->showLog(logs.size() == 2 ? logs.back() : logs.front());
    if (logs.size() == 2)
        m_workspace->compare({logs.front()}, {logs.back()});
    else if (logs.size() > 2 &&
             std::ranges::all_of(logs, [&logs](const LogPtr& log) { return shareBenchmarks(*logs.front(), *log); }))
        m_workspace->compareRuns(logs);
    else if (logs.size() == 1 && holdsBeforeAndAfter(*logs.front()))
        m_workspace->compare({logs.front(), 0}, {logs.front(), 1});
}

void MainWindow::followPlace()
{
    const LogPtr& log = m_selection.place().log;
    // Qt takes a lone `[*]` for its placeholder, and a doubled one for text.
    setWindowTitle(log ? QFileInfo(log->name).fileName().replace("[*]"_L1, "[*][*]"_L1) + u" — asmheat"_s
                       : u"asmheat"_s);
    renewStartPage();
}

void MainWindow::renewStartPage()
{
    if (m_start) {
        m_pages->removeWidget(m_start);
        std::exchange(m_start, nullptr)->deleteLater(); // It may be what asked for this change.
    }
    if (m_selection.place().log || !isVisible())
        return;
    m_start = new StartPage(m_settings.recentFiles());
    connect(m_start, &StartPage::openRequested, this, [this] { chooseFiles(Intent::Show); });
    connect(m_start, &StartPage::recordRequested, this, [this] { m_recorder.recordNew(nullptr); });
    connect(m_start, &StartPage::exampleRequested, this, [this] { m_session.open({examplePath()}); });
    connect(m_start, &StartPage::fileRequested, this, [this](const QString& path) { m_session.open({path}); });
    m_pages->setCurrentIndex(m_pages->addWidget(m_start));
    m_start->setFocus();
}

} // namespace asmheat
