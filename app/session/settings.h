#pragma once

#include "widgets/state/view_options.h"

class QSettings;

namespace asmheat {

/// What asmheat remembers between runs. The keys and their values are a stored format: see docs/formats.md.
class Settings
{
public:
    struct Layout
    {
        QByteArray geometry;
        QByteArray splitter;
    };

    explicit Settings(QSettings& store)
        : m_store(store)
    {
    }

    Preferences preferences() const;
    void setPreferences(const Preferences& preferences);

    Layout layout() const;
    void setLayout(const Layout& layout);

    /// Newest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);
    void clearRecentFiles();

    /// The file that the user chose for a log's notes. `log` is its path or, without one, a hash of its text.
    QString notesPath(const QString& log) const;
    void setNotesPath(const QString& log, const QString& path);

    QString exportFolder() const;
    void setExportFolder(const QString& path);

private:
    QSettings& m_store;
};

} // namespace asmheat
