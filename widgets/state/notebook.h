#pragma once

#include "core/rows/row_table.h"

#include <QObject>
#include <QUndoStack>

namespace asmheat {

/// Where a note is, or is to be, written.
struct NoteTarget
{
    LogPtr log;
    NoteAnchor anchor;
    /// Empty for a new note.
    QString id;
    /// What the user takes the note to be on, if not its instructions.
    QString subject;
};

/// A row of a note gives that note, and any other rows their instructions.
std::optional<NoteTarget> noteTargetIn(const RowTable& table, IndexRange rows, int current);

/// The notes of the open logs, and the history of the user's edits. Storing them is for whoever listens.
class Notebook : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const NotesByLog& all() const { return m_notes; }
    QUndoStack& history() { return m_history; }

    /// The note with the target's id or else, if there is one, on exactly its instructions.
    std::optional<Note> noteAt(const NoteTarget& target) const;
    /// Adds, changes or, with a blank text, deletes a note, so that it can be undone.
    void write(const NoteTarget& target, const QString& text);
    /// With what was read from storage.
    void setNotes(const LogPtr& log, Notes notes);
    /// `reloaded` is null for a log that was closed.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);

Q_SIGNALS:
    void changed();
    void edited(const asmheat::LogPtr& log, const asmheat::NoteEdit& edit);

private:
    class Command;

    void apply(const LogPtr& log, const NoteEdit& edit);

    NotesByLog m_notes;
    QUndoStack m_history;
    /// The log of each edit in the history, kept here so that it follows a reload.
    std::vector<LogPtr> m_editedLogs;
};

} // namespace asmheat
