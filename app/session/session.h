#pragma once

#include "app/session/file_watch.h"
#include "core/read/load.h"
#include "widgets/common/job.h"
#include "widgets/state/notebook.h"
#include "widgets/state/selection.h"

#include <QObject>

#include <deque>

class QMimeData;

namespace asmheat {

/// What to do with a single log once it is open. Two that are opened together are always compared.
enum class Intent : std::uint8_t { Show, Compare };

QStringList localFilesIn(const QMimeData& data);

/// The built-in pair of logs.
QString examplePath();

/// The open logs, with their notes and the user's place in them. It loads logs one after the other off the GUI thread,
/// and again when their files change. A load that fails or is cancelled leaves what is open as it was.
class Session : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    Selection& selection() { return m_selection; }
    Notebook& notebook() { return m_notebook; }

    static bool canOpen(const QMimeData& data);

    /// Whether these are files that `saveLog` or `savePerf` wrote.
    static bool areSavedFiles(const QMimeData& data);

    /// Saved files among `paths` count as `savedFiles`, which go with the first log.
    void open(QStringList paths, Intent intent = Intent::Show, QStringList savedFiles = {}, const Slice& slice = {});
    /// Reads it again for that part.
    void limit(const LogPtr& log, const Slice& slice);
    void addSavedFiles(const LogPtr& log, const QStringList& paths);
    /// Reads those logs again that the change bears on.
    void setReading(const DecodeOptions& decoding, const QStringList& sourcePlaces);
    /// Dropped or pasted files, or the text of a log.
    void open(const QMimeData& data, Intent intent = Intent::Show);
    void reload(const LogPtr& log);
    void close(const LogPtr& log);
    void cancelLoading();

    bool isLoading() const { return !m_queue.empty(); }
    std::vector<LogPtr> logs() const;
    /// Empty for a log that did not come from a file on disk.
    QString pathOf(const LogPtr& log) const;

Q_SIGNALS:
    void added(const asmheat::LogPtr& log);
    /// Whoever holds `old` must let go of it. `reloaded` is null for a log that was closed. The selection moves last.
    void replaced(const asmheat::LogPtr& old, const asmheat::LogPtr& reloaded);
    /// All the logs that one call of `open` asked for are there, in its order, as far as they could be read.
    void opened(const std::vector<asmheat::LogPtr>& logs, asmheat::Intent intent);
    void failed(const asmheat::Error& error, const QString& path);
    /// Loading begins after a time without any.
    void started();
    void progressed(const QString& name, double done);
    void idle();

private:
    struct OpenLog
    {
        LogPtr log;
        /// Canonical, so that a file is open only once.
        QString path;
        FileWatch* watch = nullptr;
    };

    struct Request
    {
        /// As given.
        QString name;
        /// In place of a file.
        std::optional<QByteArray> text;
        /// Only the last request of a call of `open` has one.
        std::optional<Intent> intent;
        LoadOptions options;
        /// Null unless this is a reload.
        LogPtr replaced;
        /// Of the file, when reading began.
        FileWatch::Version version;
    };

    void enqueue(Request request);
    void loadNext();
    void finish(const Result<LogPtr>& result);
    void adopt(const LogPtr& log, const Request& request);
    void replace(const LogPtr& old, const LogPtr& reloaded);
    void reloadPath(const QString& path);
    void readAgain(const OpenLog& open, const QStringList& savedFiles = {}, const std::optional<Slice>& slice = {});

    Selection m_selection;
    Notebook m_notebook;
    std::vector<OpenLog> m_open;
    /// The first is being loaded.
    std::deque<Request> m_queue;
    std::vector<LogPtr> m_batch;
    DecodeOptions m_decoding;
    QStringList m_sourcePlaces;
    int m_pasteCount = 0;
    Job m_job;
};

} // namespace asmheat
