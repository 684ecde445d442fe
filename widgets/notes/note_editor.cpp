#include "widgets/notes/note_editor.h"

#include "core/support/text.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPushButton>

namespace asmheat {

NoteEditor::NoteEditor(Notebook& notebook, QWidget* parent)
    : QWidget(parent)
    , m_notebook(notebook)
{
    m_text->setAccessibleName(tr("Text of the note"));
    m_text->setPlaceholderText(
        tr("Enter saves, Shift+Enter begins a new line, Esc cancels. An empty note is deleted."));
    m_text->setFixedHeight(fontMetrics().lineSpacing() * 3 + 12);
    m_text->setTabChangesFocus(true);
    m_text->installEventFilter(this);
    auto* save = new QPushButton(tr("Save"));
    auto* cancel = new QPushButton(tr("Cancel"));
    for (QPushButton* button : {save, cancel}) {
        button->setAutoDefault(true);
        button->installEventFilter(this);
    }
    connect(save, &QPushButton::clicked, this, &NoteEditor::save);
    connect(cancel, &QPushButton::clicked, this, &NoteEditor::finish);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(14, 6, 10, 8);
    layout->setVerticalSpacing(4);
    layout->addWidget(m_title, 0, 0, 1, 2);
    layout->addWidget(m_text, 1, 0, 2, 1);
    layout->addWidget(save, 1, 1);
    layout->addWidget(cancel, 2, 1);
    hide();
}

void NoteEditor::edit(const NoteTarget& target)
{
    if (!save())
        return;
    m_target = target;
    m_original = m_notebook.noteAt(target);
    const NoteAnchor& anchor = m_original ? m_original->anchor : target.anchor;
    const QString instructions = anchor.first == anchor.last
                                     ? anchor.first.instruction
                                     : u"%1 … %2"_s.arg(anchor.first.instruction, anchor.last.instruction);
    m_title->setText(tr("Note on %1").arg(target.subject.isEmpty() ? instructions : target.subject));
    m_text->setPlainText(m_original ? m_original->text : QString());
    m_text->moveCursor(QTextCursor::End);
    show();
    m_text->setFocus();
}

bool NoteEditor::save()
{
    if (!m_target.log)
        return true;
    if (m_text->toPlainText().size() > longestNote) {
        m_title->setText(tr("A note can hold %1 characters, and this one has %2.")
                             .arg(grouped(longestNote), grouped(m_text->toPlainText().size())));
        m_text->setFocus();
        return false;
    }
    NoteTarget target = m_target;
    if (m_notebook.noteAt(target) != m_original)
        target.id = newNoteId();
    const QString text = m_text->toPlainText();
    finish();
    m_notebook.write(target, text);
    return true;
}

bool NoteEditor::mayClose(const LogPtr& log)
{
    if (m_target.log != log || save())
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Unsaved Note"),
                    tr("The note that you are writing is too long to be saved."),
                    QMessageBox::Discard | QMessageBox::Cancel, window());
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Discard;
}

void NoteEditor::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    if (m_target.log == old && reloaded)
        m_target.log = reloaded;
    else if (m_target.log == old)
        finish();
}

bool NoteEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const bool saves = watched == m_text && (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter) &&
                       !press->modifiers().testFlag(Qt::ShiftModifier);
    if (saves)
        save();
    else if (press->key() == Qt::Key_Escape)
        finish();
    return saves || press->key() == Qt::Key_Escape;
}

void NoteEditor::finish()
{
    m_target = {};
    hide();
    Q_EMIT finished();
}

} // namespace asmheat
