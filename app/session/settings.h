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

    // `logPath` is canonical, or empty for a log that is no file.

    /// The file that the user chose for the log's notes, or else the one beside it. Empty where there is neither.
    QString notesPath(const Log& log, const QString& logPath) const;
    void setNotesPath(const Log& log, const QString& logPath, const QString& path);

    /// Whether the user has run these very commands before. A recording may come from someone else.
    bool isTrusted(const Recipe& recipe) const;
    void trust(const Recipe& recipe);

    QString exportFolder() const;
    void setExportFolder(const QString& path);

private:
    QSettings& m_store;
};

} // namespace asmheat
