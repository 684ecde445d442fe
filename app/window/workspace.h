#pragma once

#include "app/window/history.h"
#include "app/window/panes.h"
#include "core/model/place.h"
#include "core/rows/search.h"
#include "widgets/common/job.h"
#include "widgets/state/notebook.h"

namespace asmheat {

class AssemblyPage;
class ComparisonPage;
class GraphPage;
class LogPage;
class NoteEditor;
class NotesPage;
class OverviewPage;
class PageTabs;
class RowView;
class TwoSidedPage;

/// The window's middle while logs are open: the tabs, between the panes. It decides which tab is in front.
class Workspace : public Panes
{
    Q_OBJECT

public:
    Workspace(Selection& selection, ViewOptions& options, Notebook& notebook, QWidget* parent = nullptr);

    OverviewPage& overviewPage() const { return *m_overview; }
    AssemblyPage& assemblyPage() const { return *m_assembly; }
    GraphPage& graphPage() const { return *m_graph; }
    LogPage& logPage() const { return *m_log; }

    NotesPage& notesPage() const { return *m_notes; }
    NoteEditor& noteEditor() const { return *m_noteEditor; }
    QWidget* currentPage() const;
    /// Each is null unless the tab in front is, or has, one.
    TwoSidedPage* currentTwoSidedPage() const;
    ComparisonPage* currentComparison() const;
    RowView* currentView() const;

    /// What the tab in front has selected for a note.
    std::optional<NoteTarget> noteTarget() const;
    /// The graph shows no notes, so none is deleted from there.
    bool showsNoteToDelete() const;
    void editNote();
    std::vector<LogPtr> logsInFront() const;

    bool canRetrace(Direction direction) const { return m_history.canStep(direction); }
    void retrace(Direction direction);

    void showPage(QWidget& page);
    void showNextPage(Direction direction);
    /// On its hottest instruction, unless it `opensOnSuite` or `opensOnOverview`.
    void showLog(const LogPtr& log);
    void compare(const Place& left, const Place& right);
    /// Three logs or more, each a later run of the first one's benchmarks.
    void compareRuns(const std::vector<LogPtr>& logs);
    void closePage(TwoSidedPage* page);

    /// Comparisons follow a reloaded log, and close with a closed one, for which `reloaded` is null.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);

Q_SIGNALS:
    void pageChanged();
    /// `showLog` has settled on its page.
    void logShown();

private:
    std::optional<NoteTarget> noteTargetOfPage() const;
    History::Stop here() const;
    void rememberHere();
    void crossTo(QWidget& page);
    void entitleNotes(int notes, int unfitting);
    void suitTabToPlace();
    void suitPanes();
    void addPage(TwoSidedPage* page, const Place& left, const Place& right);

    Selection& m_selection;
    ViewOptions& m_options;
    Notebook& m_notebook;
    PageTabs* m_tabs;
    OverviewPage* m_overview;
    AssemblyPage* m_assembly;
    GraphPage* m_graph;
    LogPage* m_log;
    NotesPage* m_notes;
    NoteEditor* m_noteEditor;
    Job m_openingJob;
    History m_history;
};

} // namespace asmheat
