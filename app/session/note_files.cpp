#include "app/session/note_files.h"

#include "app/session/session.h"
#include "core/notes/note_file.h"
#include "widgets/state/notebook.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>
#include <QMetaObject>
#include <Qt>

#include <utility>

namespace asmheat {

NoteFiles::NoteFiles(Session& session, Settings& settings, QWidget& window)
    : m_notebook(session.notebook())
    , m_session(session)
    , m_settings(settings)
    , m_window(window)
{
    const auto replace = [this](const LogPtr& old, const LogPtr& reloaded) {
        if (auto entry = m_entries.extract(old); entry && reloaded)
            m_entries[reloaded] = std::move(entry.mapped());
    };
    connect(&session, &Session::added, this, &NoteFiles::addLog);
    connect(&session, &Session::replaced, this, replace);

    connect(&m_notebook, &Notebook::edited, this, &NoteFiles::record);
}

void NoteFiles::chooseFile(const LogPtr& log)
{
    const QString key = keyOf(log);
    // The chosen file is added to, never replaced.
    const QString path = QFileDialog::getSaveFileName(
        &m_window, tr("Where to Keep the Notes"), QDir::home().filePath(notesPathFor(QFileInfo(log->name).fileName())),
        tr("Notes (*.json)"), nullptr, QFileDialog::DontConfirmOverwrite);
    // The log may have been reloaded while the dialog was open.
    const auto found = std::ranges::find(m_entries, key, [this](const auto& entry) { return keyOf(entry.first); });
    if (path.isEmpty() || found == m_entries.end())
        return;
    auto& [current, entry] = *found;
    std::vector<NoteEdit> all;
    for (const Note& note : notesOf(m_notebook.all(), current))
        all.push_back({std::nullopt, note});
    const auto saved = saveEdits(path, all);
    if (!saved) {
        Q_EMIT failed(saved.error());
        return;
    }
    usePath(entry, path);
    entry.unsaved.clear();
    m_settings.setNotesPath(key, path);
    m_notebook.setNotes(current, *saved);
    Q_EMIT stored();
}

bool NoteFiles::mayClose(const LogPtr& log)
{
    if (!m_entries.contains(log) || m_entries[log].unsaved.empty() || save(log))
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Unsaved Notes"),
                    tr("The notes on %1 have not been saved.").arg(QFileInfo(log->name).fileName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    if (answer == QMessageBox::Save)
        chooseFile(log);
    return answer == QMessageBox::Discard || (m_entries.contains(log) && m_entries[log].unsaved.empty());
}

QStringList NoteFiles::paths() const
{
    return m_entries | std::views::values | std::views::transform(&Entry::path) | std::ranges::to<QStringList>();
}

/// Pasted text has no path, so its hash identifies it.
QString NoteFiles::keyOf(const LogPtr& log) const
{
    const QString path = m_session.pathOf(log);
    return path.isEmpty() ? QString::fromLatin1(QCryptographicHash::hash(log->text, QCryptographicHash::Sha1).toHex())
                          : path;
}

void NoteFiles::addLog(const LogPtr& log)
{
    const QString logPath = m_session.pathOf(log);
    const QString chosen = m_settings.notesPath(keyOf(log));
    usePath(m_entries[log], chosen.isEmpty() && !logPath.isEmpty() ? notesPathFor(logPath) : chosen);
    read(log);
}

void NoteFiles::usePath(Entry& entry, const QString& path)
{
    entry.path = path;
    if (path.isEmpty())
        return;
    entry.watch = std::make_unique<FileWatch>(path);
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
    const auto saved = entry.path.isEmpty()
                           ? std::unexpected(Error{.file = log->name, .cause = tr("It has no folder for its notes.")})
                           : saveEdits(entry.path, entry.unsaved);
    if (!saved) {
        Error error = saved.error();
        error.remedy = tr("The notes are not saved yet: choose File › Save notes as.");
        Q_EMIT failed(error);
        return false;
    }
    entry.unsaved.clear();
    m_notebook.setNotes(log, *saved);
    return true;
}

} // namespace asmheat
