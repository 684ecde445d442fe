#include "app/session/settings.h"

#include "core/notes/note_file.h"
#include "core/read/recording/manifest.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QSettings>

#include <array>

namespace asmheat {

namespace {

constexpr auto unitKey = "view/unit";
constexpr auto zoomKey = "view/zoom";
constexpr auto themeKey = "view/theme";
constexpr auto intelKey = "view/intelSyntax";
constexpr auto placesKey = "files/sourcePlaces";
constexpr auto geometryKey = "window/geometry";
constexpr auto splitterKey = "window/splitter";
constexpr auto recentKey = "files/recent";
constexpr auto exportKey = "files/exportFolder";

constexpr std::array switchKeys{std::pair("view/foldColdCode", &Preferences::foldsColdCode),
                                std::pair("view/allComments", &Preferences::showsAllComments),
                                std::pair("view/inspector", &Preferences::showsInspector),
                                std::pair("view/inlining", &Preferences::showsInlining),
                                std::pair("view/source", &Preferences::showsSource),
                                std::pair("compare/foldIdenticalCode", &Preferences::foldsIdenticalCode),
                                std::pair("compare/ignoreRegisters", &Preferences::ignoresRegisters)};

QString notesKey(const Log& log, const QString& logPath)
{
    const auto hashOf = [](const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
    };
    return u"notes/"_s + QString::fromLatin1(hashOf(logPath.isEmpty() ? hashOf(log.text) : logPath.toUtf8()));
}

QString trustKey(const Recipe& recipe)
{
    const QByteArray json = QJsonDocument(recipeToJson(recipe)).toJson(QJsonDocument::Compact);
    return u"trusted/"_s + QString::fromLatin1(QCryptographicHash::hash(json, QCryptographicHash::Sha256).toHex());
}

/// In the order of `Unit`. Names outlast a change to the enumeration, where numbers would not.
constexpr std::array unitNames{"percent"_L1, "samples"_L1, "time"_L1, "normalised"_L1};

} // namespace

Preferences Settings::preferences() const
{
    Preferences stored{
        .unit = static_cast<Unit>(indexOf(unitNames, m_store.value(unitKey).toString()).value_or(0)),
        .zoom = std::clamp(m_store.value(zoomKey).toInt(), Appearance::smallestZoom, Appearance::largestZoom),
        .theme = m_store.value(themeKey).toString(),
        .decoding = {.usesIntelSyntax = m_store.value(intelKey).toBool()},
        .sourcePlaces = m_store.value(placesKey).toStringList()};
    for (const auto& [key, member] : switchKeys)
        stored.*member = m_store.value(key, stored.*member).toBool();
    return stored;
}

void Settings::setPreferences(const Preferences& preferences)
{
    m_store.setValue(unitKey, unitNames.at(std::to_underlying(preferences.unit)));
    m_store.setValue(zoomKey, preferences.zoom);
    m_store.setValue(themeKey, preferences.theme);
    m_store.setValue(placesKey, preferences.sourcePlaces);
    m_store.setValue(intelKey, preferences.decoding.usesIntelSyntax);
    for (const auto& [key, member] : switchKeys)
        m_store.setValue(key, preferences.*member);
}

Settings::Layout Settings::layout() const
{
    return {m_store.value(geometryKey).toByteArray(), m_store.value(splitterKey).toByteArray()};
}

void Settings::setLayout(const Layout& layout)
{
    m_store.setValue(geometryKey, layout.geometry);
    m_store.setValue(splitterKey, layout.splitter);
}

QStringList Settings::recentFiles() const
{
    return m_store.value(recentKey).toStringList();
}

void Settings::addRecentFile(const QString& path)
{
    constexpr qsizetype mostRecentFiles = 10;
    m_store.sync(); // Another window may have added its own.
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    m_store.setValue(recentKey, paths.mid(0, mostRecentFiles));
}

void Settings::clearRecentFiles()
{
    m_store.remove(recentKey);
}

QString Settings::notesPath(const Log& log, const QString& logPath) const
{
    m_store.sync(); // Another window may have chosen one.
    return m_store.value(notesKey(log, logPath), logPath.isEmpty() ? QString() : notesPathFor(logPath)).toString();
}

void Settings::setNotesPath(const Log& log, const QString& logPath, const QString& path)
{
    m_store.setValue(notesKey(log, logPath), path);
}

QString Settings::exportFolder() const
{
    return m_store.value(exportKey).toString();
}

void Settings::setExportFolder(const QString& path)
{
    m_store.setValue(exportKey, path);
}

bool Settings::isTrusted(const Recipe& recipe) const
{
    m_store.sync(); // The command line may have recorded it.
    return m_store.value(trustKey(recipe)).toBool();
}

void Settings::trust(const Recipe& recipe)
{
    m_store.setValue(trustKey(recipe), true);
}

} // namespace asmheat
