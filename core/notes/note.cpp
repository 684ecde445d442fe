#include "core/notes/note.h"

#include <QUuid>

namespace asmheat {

QString newNoteId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

void applyEdit(Notes& notes, const NoteEdit& edit)
{
    const auto edited = edit.before ? std::ranges::find(notes, *edit.before) : notes.end();
    if (edited != notes.end() && edit.after) {
        *edited = *edit.after;
    } else if (edited != notes.end()) {
        notes.erase(edited);
    } else if (edit.after && !std::ranges::contains(notes, *edit.after)) {
        const bool isIdTaken = std::ranges::contains(notes, edit.after->id, &Note::id);
        notes.push_back({isIdTaken ? newNoteId() : edit.after->id, edit.after->anchor, edit.after->text});
    }
}

const Notes& notesOf(const NotesByLog& notes, const LogPtr& log)
{
    static const Notes none;
    const auto found = notes.find(log);
    return found == notes.end() ? none : found->second;
}

} // namespace asmheat
