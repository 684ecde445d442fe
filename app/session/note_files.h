#pragma once

#include "app/session/file_watch.h"
#include "app/session/settings.h"
#include "core/support/error.h"

#include <QStringList>
#include <QWidget>

namespace asmheat {

class Session;
class Notebook;

/// Keeps the notebook and the notes files in step, in both directions.
class NoteFiles : public QObject
{
    Q_OBJECT

public:
    NoteFiles(Session& session, Settings& settings, QWidget& window);

    /// Asks for a file, and keeps the log's notes there from then on.
    void chooseFile(const LogPtr& log);
    /// False if the user would rather keep the log open than lose notes that could not be saved.
    bool mayClose(const LogPtr& log);
    QStringList paths() const;

Q_SIGNALS:
    /// In a file that the user chose.
    void stored();
    void failed(const asmheat::Error& error);
    /// Why some notes are not saved, a line for each log. Empty once all are.
    void unsavedChanged(const QString& text);

private:
    struct Entry
    {
        /// Empty until there is a place for the notes.
        QString path;
        std::unique_ptr<FileWatch> watch;
        std::vector<NoteEdit> unsaved;
        /// Why they are.
        Error failure;
        bool hasAsked = false;
    };

    bool isSaved(const LogPtr& log) const;
    void reportUnsaved();
    void addLog(const LogPtr& log);
    void usePath(Entry& entry, const QString& path);
    void read(const LogPtr& log);
    void record(const LogPtr& log, const NoteEdit& edit);
    bool save(const LogPtr& log);

    Notebook& m_notebook;
    Session& m_session;
    Settings& m_settings;
    QWidget& m_window;
    std::map<LogPtr, Entry> m_entries;
};

} // namespace asmheat
