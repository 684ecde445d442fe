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
    explicit FileWatch(QString path, QObject* parent = nullptr);

Q_SIGNALS:
    void changed();

private:
    struct Version
    {
        QDateTime modified;
        qint64 size = 0;

        bool operator==(const Version&) const = default;
    };

    Version currentVersion() const;
    void look();

    QString m_path;
    Version m_version;
    QFileSystemWatcher m_watcher;
    /// Gathers a burst of writes into one change.
    QTimer m_delay;
};

} // namespace asmheat
