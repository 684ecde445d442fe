#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace asmheat {

/// Tells when one file has changed, whether it was appended to, rewritten, or replaced by another.
class FileWatch : public QObject
{
    Q_OBJECT

public:
    struct Version
    {
        QDateTime modified;
        qint64 size = 0;

        bool operator==(const Version&) const = default;
    };

    static Version versionOf(const QString& path);

    /// `known` is the version that was read. The file may have changed since.
    FileWatch(QString path, Version known, QObject* parent = nullptr);

Q_SIGNALS:
    void changed();

private:
    void look();

    QString m_path;
    Version m_version;
    QFileSystemWatcher m_watcher;
    /// Gathers a burst of writes into one change.
    QTimer m_delay;
};

} // namespace asmheat
