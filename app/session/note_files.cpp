#include "app/session/note_files.h"

#include "app/session/session.h"
#include "core/notes/note_file.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>

#include <utility>

namespace asmheat {

NoteFiles::NoteFiles(Session& session, Settings& settings, QWidget& window)
    : m_notebook(session.notebook())
    , m_session(session)
    , m_settings(settings)
    , m_window(window)
{
    connect(&session, &Session::added, this, &NoteFiles::addLog);
    connect(&session, &Session::replaced, this, [this](const LogPtr& old, const LogPtr& reloaded) {
        if (auto entry = m_entries.extract(old); entry && reloaded)
            m_entries[reloaded] = std::move(entry.mapped());
        reportUnsaved();
    });
    connect(&m_notebook, &Notebook::edited, this, &NoteFiles::record);
}

void NoteFiles::chooseFile(const LogPtr& log)
{
    // The chosen file is added to, never replaced.
    const QString path = QFileDialog::getSaveFileName(
        &m_window, tr("Where to Keep the Notes"), QDir::home().filePath(notesPathFor(QFileInfo(log->name).fileName())),
        tr("Notes (*.json)"), nullptr, QFileDialog::DontConfirmOverwrite);
    // The log may have been reloaded while the dialog was open.
    const auto found = m_entries.find(m_session.selection().latest(log));
    if (path.isEmpty() || found == m_entries.end())
        return;
    auto& [current, entry] = *found;
    const auto all =
        mapped(notesOf(m_notebook.all(), current), [](const Note& note) { return NoteEdit{.after = note}; });
    const auto saved = saveEdits(path, all);
    if (!saved) {
        Q_EMIT failed(saved.error());
        return;
    }
    usePath(entry, path);
    entry.unsaved.clear();
    m_settings.setNotesPath(*current, m_session.pathOf(current), path);
    reportUnsaved();
    m_notebook.setNotes(current, *saved);
    Q_EMIT stored();
}

bool NoteFiles::mayClose(const LogPtr& log)
{
    // Any dialog lets the log be reloaded.
    const auto latest = [&] { return m_session.selection().latest(log); };
    if (isSaved(latest()) || save(latest()))
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Unsaved Notes"),
                    tr("The notes on %1 have not been saved.").arg(QFileInfo(log->name).fileName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    if (answer == QMessageBox::Save)
        chooseFile(log);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && isSaved(latest()));
}

bool NoteFiles::isSaved(const LogPtr& log) const
{
    const auto found = m_entries.find(log);
    return found == m_entries.end() || found->second.unsaved.empty();
}

void NoteFiles::reportUnsaved()
{
    QStringList lines;
    for (const auto& [log, entry] : m_entries) {
        if (!entry.unsaved.empty())
            lines << tr("The notes on %1 are not saved yet: choose File › Save notes as. %2")
                         .arg(printable(QFileInfo(log->name).fileName()), entry.failure.text());
    }
    Q_EMIT unsavedChanged(lines.join(u'\n'));
}

QStringList NoteFiles::paths() const
{
    return m_entries | std::views::values | std::views::transform(&Entry::path) | std::ranges::to<QStringList>();
}

void NoteFiles::addLog(const LogPtr& log)
{
    usePath(m_entries[log], m_settings.notesPath(*log, m_session.pathOf(log)));
    read(log);
}

void NoteFiles::usePath(Entry& entry, const QString& path)
{
    entry.path = path;
    if (path.isEmpty())
        return;
    entry.watch = std::make_unique<FileWatch>(path, FileWatch::versionOf(path));
    connect(entry.watch.get(), &FileWatch::changed, this, [this, path] {
        for (const auto& [log, each] : m_entries) {
            if (each.path == path)
                read(log);
        }
    });
}

void NoteFiles::read(const LogPtr& log)
{
    const Entry& entry = m_entries[log];
    auto notes = entry.path.isEmpty() ? Notes() : readNotes(entry.path);
    if (!notes) {
        Q_EMIT failed(notes.error());
        return;
    }
    for (const NoteEdit& edit : entry.unsaved)
        applyEdit(*notes, edit);
    m_notebook.setNotes(log, std::move(*notes));
}

void NoteFiles::record(const LogPtr& log, const NoteEdit& edit)
{
    Entry& entry = m_entries[log];
    entry.unsaved.push_back(edit);
    if (!save(log) && !std::exchange(entry.hasAsked, true))
        QMetaObject::invokeMethod(this, [this, log] { chooseFile(log); }, Qt::QueuedConnection);
}

bool NoteFiles::save(const LogPtr& log)
{
    Entry& entry = m_entries[log];
    const auto saved = entry.path.isEmpty() ? std::unexpected(Error{.cause = tr("It has no folder for its notes.")})
                                            : saveEdits(entry.path, entry.unsaved);
    if (saved) {
        entry.unsaved.clear();
        m_notebook.setNotes(log, *saved);
    } else {
        entry.failure = {.file = saved.error().file, .cause = saved.error().cause};
    }
    reportUnsaved();
    return saved.has_value();
}

} // namespace asmheat
