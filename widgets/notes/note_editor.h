#pragma once

#include "core/notes/note.h"
#include "widgets/common/plain_label.h"
#include "widgets/state/notebook.h"

#include <QPlainTextEdit>

namespace asmheat {

/// A bar below the views in which a note is written. Enter saves it, and Escape leaves it as it was.
class NoteEditor : public QWidget
{
    Q_OBJECT

public:
    explicit NoteEditor(Notebook& notebook, QWidget* parent = nullptr);

    void edit(const NoteTarget& target);
    /// Saves what has been typed, if the editor is open. False if it is too long, and so is still in the editor.
    bool save();
    /// Saves, or asks. False if the user would rather go on editing a note on that log.
    bool mayClose(const LogPtr& log);
    /// `reloaded` is null for a log that was closed.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);

    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void finished();

private:
    void finish();

    Notebook& m_notebook;
    NoteTarget m_target;
    /// As it was when the editor opened, in case another window changes it meanwhile.
    std::optional<Note> m_original;
    PlainLabel* m_title = new PlainLabel(PlainLabel::Tone::Strong);
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace asmheat
