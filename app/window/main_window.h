#pragma once

#include "app/session/note_files.h"
#include "app/session/session.h"
#include "app/session/settings.h"
#include "app/session/window_recorder.h"
#include "widgets/state/notebook.h"
#include "widgets/state/selection.h"

#include <QMainWindow>
#include <QSettings>

#include <chrono>

class QStackedWidget;

namespace asmheat {

class DropOverlay;
class MessageBar;
class StartPage;
class Workspace;

/// Holds the parts of one window, and wires them together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `session` may be loading already, but must have none open yet.
    MainWindow(QSettings& store, Session& session, QWidget* parent = nullptr);
    Q_DISABLE_COPY_MOVE(MainWindow)
    ~MainWindow() override;

    Settings& settings() { return m_settings; }
    Session& session() { return m_session; }
    Selection& selection() { return m_selection; }
    ViewOptions& options() { return m_options; }
    Notebook& notebook() { return m_session.notebook(); }
    NoteFiles& noteFiles() { return m_noteFiles; }
    WindowRecorder& recorder() { return m_recorder; }
    Workspace& workspace() const { return *m_workspace; }

    /// Waits a moment for the logs that are loading, so that the start page does not flash up before them.
    void showWhenLoaded(std::chrono::milliseconds longestWait = std::chrono::milliseconds(50));
    void chooseFiles(Intent intent);
    void chooseSavedFiles();
    void clearRecentFiles();
    void closeLog(const LogPtr& log);
    void showFailure(const Error& error);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    /// Asks, where text that the user typed would be lost.
    bool mayClose(const LogPtr& log);
    QWidget* makeRecordBar();
    void connectSession();
    void connectOptions();
    void showOpened(const std::vector<LogPtr>& logs, Intent intent);
    void followPlace();
    void renewStartPage();

    Settings m_settings;
    ViewOptions m_options;
    Session& m_session;
    Selection& m_selection = m_session.selection();
    NoteFiles m_noteFiles;
    WindowRecorder m_recorder{m_session, m_settings, *this};
    MessageBar* m_failures;
    /// Only while it is on show.
    StartPage* m_start = nullptr;
    Workspace* m_workspace;
    QStackedWidget* m_pages;
    DropOverlay* m_dropOverlay;
    bool m_dragsSavedFiles = false;
    bool m_closesAfterRecording = false;
};

} // namespace asmheat
