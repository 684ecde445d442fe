#pragma once

#include "core/model/place.h"
#include "core/notes/note.h"
#include "widgets/common/job.h"
#include "widgets/common/page_header.h"
#include "widgets/state/notebook.h"

#include <QTreeWidget>

namespace asmheat {

class Selection;

/// The Notes tab: every note of the selected log, those that no longer fit it included.
class NotesPage : public QWidget
{
    Q_OBJECT

public:
    NotesPage(Selection& selection, const Notebook& notebook, QWidget* parent = nullptr);

    std::optional<NoteTarget> noteTarget() const;

Q_SIGNALS:
    void tallied(int notes, int unfitting);

private:
    void listNotes();
    void showNotes(const std::vector<std::optional<Place>>& places);

    Selection& m_selection;
    const Notebook& m_notebook;
    PageHeader* m_header = new PageHeader;
    QTreeWidget* m_table = new QTreeWidget;
    /// Null where it has no notes.
    LogPtr m_log;
    Notes m_notes;
    std::vector<std::optional<Place>> m_places;
    Job m_job;
};

} // namespace asmheat
