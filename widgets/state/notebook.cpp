#include "widgets/state/notebook.h"

#include "core/notes/anchoring.h"

namespace asmheat {

std::optional<NoteTarget> noteTargetIn(const RowTable& table, IndexRange rows, int current)
{
    const RowRef& ref = table.ref(current);
    if (ref.kind == RowKind::Blank)
        return std::nullopt;
    const Listing& listing = table.listingAt(current);
    const bool isOnNote = ref.kind == RowKind::Note && rows.size() == 1;
    IndexRange instructions = isOnNote ? table.noteAt(current).instructions : ref.instructions;
    for (const int row : rows.indices()) {
        if (const RowRef& other = table.ref(row); other.kind != RowKind::Blank && other.listing == ref.listing)
            instructions = {std::min(instructions.begin, other.instructions.begin),
                            std::max(instructions.end, other.instructions.end)};
    }
    return NoteTarget{listing.fork().log, anchorAt(listing.fork(), listing.code(), instructions),
                      isOnNote ? table.noteAt(current).noteId : QString()};
}

class Notebook::Command : public QUndoCommand
{
public:
    Command(Notebook& notebook, int log, NoteEdit edit)
        : m_notebook(notebook)
        , m_log(log)
        , m_edit(std::move(edit))
    {
        const QString change = m_edit.before ? tr("edit note") : tr("add note");
        setText(m_edit.after ? change : tr("delete note"));
    }

    void redo() override { apply(m_edit); }
    void undo() override { apply(m_edit.inverse()); }

private:
    void apply(const NoteEdit& edit)
    {
        if (const LogPtr log = m_notebook.m_editedLogs[m_log])
            m_notebook.apply(log, edit);
        else
            setObsolete(true);
    }

    Notebook& m_notebook;
    int m_log;
    NoteEdit m_edit;
};

std::optional<Note> Notebook::noteAt(const NoteTarget& target) const
{
    const Notes& notes = notesOf(m_notes, target.log);
    const auto found = target.id.isEmpty() ? std::ranges::find(notes, target.anchor, &Note::anchor)
                                           : std::ranges::find(notes, target.id, &Note::id);
    return found == notes.end() ? std::nullopt : std::optional(*found);
}

void Notebook::write(const NoteTarget& target, const QString& text)
{
    NoteEdit edit{noteAt(target)};
    if (!text.trimmed().isEmpty()) {
        edit.after = edit.before.value_or(Note{newNoteId(), target.anchor});
        edit.after->text = text.trimmed();
    }
    if (edit.before == edit.after)
        return;
    m_editedLogs.push_back(target.log);
    m_history.push(new Command(*this, countOf(m_editedLogs) - 1, edit));
}

void Notebook::setNotes(const LogPtr& log, Notes notes)
{
    if (notes == notesOf(m_notes, log))
        return;
    m_notes[log] = std::move(notes);
    Q_EMIT changed();
}

void Notebook::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    std::ranges::replace(m_editedLogs, old, reloaded);
    auto entry = m_notes.extract(old);
    if (!entry)
        return;
    if (reloaded)
        m_notes[reloaded] = std::move(entry.mapped());
    Q_EMIT changed();
}

void Notebook::apply(const LogPtr& log, const NoteEdit& edit)
{
    applyEdit(m_notes[log], edit);
    Q_EMIT changed();
    Q_EMIT edited(log, edit);
}

} // namespace asmheat
