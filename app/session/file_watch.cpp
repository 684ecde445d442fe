#include "app/session/file_watch.h"

#include <QFileInfo>
#include <QTimeZone>

namespace asmheat {

FileWatch::FileWatch(QString path, Version known, QObject* parent)
    : QObject(parent)
    , m_path(std::move(path))
    , m_version(std::move(known))
    // A watch on a file ends when the file is replaced. Its folder tells of that.
    , m_watcher({m_path, QFileInfo(m_path).absolutePath()})
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(300));
    const auto lookSoon = [this] {
        if (!m_delay.isActive())
            m_delay.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(&m_delay, &QTimer::timeout, this, &FileWatch::look);
    if (m_version != versionOf(m_path))
        lookSoon();
}

FileWatch::Version FileWatch::versionOf(const QString& path)
{
    const QFileInfo file(path);
    return {file.lastModified(QTimeZone::UTC), file.size()};
}

void FileWatch::look()
{
    if (!QFileInfo::exists(m_path))
        return;
    if (m_watcher.files().isEmpty())
        m_watcher.addPath(m_path);
    if (const Version now = versionOf(m_path); std::exchange(m_version, now) != now)
        Q_EMIT changed();
}

} // namespace asmheat
