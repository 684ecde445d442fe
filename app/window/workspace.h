#pragma once

#include "app/window/history.h"
#include "core/model/place.h"
#include "core/rows/search.h"
#include "widgets/common/job.h"
#include "widgets/state/notebook.h"

#include <QSplitter>

class QTabWidget;

namespace asmheat {

class AssemblyPage;
class ComparisonPage;
class GraphPage;
class Inspector;
class LogPage;
class NoteEditor;
class Notebook;
class NotesPage;
class OverviewPage;
class RegionTree;
class RowView;
class Selection;
class SourcePane;
class TwoSidedPage;
class ViewOptions;

/// The window's middle while logs are open: the tree, and the tabs beside it. It decides which tab is in front.
class Workspace : public QSplitter
{
    Q_OBJECT

public:
    Workspace(Selection& selection, ViewOptions& options, Notebook& notebook, QWidget* parent = nullptr);

    RegionTree& tree() const { return *m_tree; }
    OverviewPage& overviewPage() const { return *m_overview; }
    AssemblyPage& assemblyPage() const { return *m_assembly; }
    GraphPage& graphPage() const { return *m_graph; }
    SourcePane& sourcePane() const { return *m_source; }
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

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::optional<NoteTarget> noteTargetOfPage() const;
    int sideWidth() const;
    void fitSide();
    void makeRoomForCode();
    History::Stop here() const;
    void rememberHere();
    void crossTo(QWidget& page);
    void entitleNotes(int notes, int unfitting);
    void suitTabToPlace();
    void suitSidePanes();
    void addPage(TwoSidedPage* page, const Place& left, const Place& right);

    Selection& m_selection;
    ViewOptions& m_options;
    Notebook& m_notebook;
    RegionTree* m_tree;
    QTabWidget* m_tabs;
    OverviewPage* m_overview;
    AssemblyPage* m_assembly;
    GraphPage* m_graph;
    LogPage* m_log;
    NotesPage* m_notes;
    NoteEditor* m_noteEditor;
    SourcePane* m_source;
    Inspector* m_inspector;
    QSplitter* m_side;
    Job m_openingJob;
    History m_history;
    /// The source was turned on while there was no width to share out.
    /// A link asked for a line that has no instructions to go to.
    bool m_showsSourceBesideOverview = false;
    bool m_isSideUnfitted = false;
    bool m_lacksRoom = false;
    bool m_hasFoldedTree = false;
};

} // namespace asmheat
