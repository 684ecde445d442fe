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
constexpr auto foldKey = "view/foldColdCode";
constexpr auto commentsKey = "view/allComments";
constexpr auto zoomKey = "view/zoom";
constexpr auto themeKey = "view/theme";
constexpr auto intelKey = "view/intelSyntax";
constexpr auto inspectorKey = "view/inspector";
constexpr auto inliningKey = "view/inlining";
constexpr auto sourceKey = "view/source";
constexpr auto placesKey = "files/sourcePlaces";
constexpr auto identicalKey = "compare/foldIdenticalCode";
constexpr auto registersKey = "compare/ignoreRegisters";
constexpr auto geometryKey = "window/geometry";
constexpr auto splitterKey = "window/splitter";
constexpr auto recentKey = "files/recent";
constexpr auto exportKey = "files/exportFolder";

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
    const Preferences defaults;
    const auto* unit = std::ranges::find(unitNames, m_store.value(unitKey).toString());
    return {.unit = unit == unitNames.end() ? defaults.unit : static_cast<Unit>(unit - unitNames.begin()),
            .foldsColdCode = m_store.value(foldKey, defaults.foldsColdCode).toBool(),
            .showsAllComments = m_store.value(commentsKey, defaults.showsAllComments).toBool(),
            .zoom = std::clamp(m_store.value(zoomKey).toInt(), Appearance::smallestZoom, Appearance::largestZoom),
            .theme = m_store.value(themeKey).toString(),
            .foldsIdenticalCode = m_store.value(identicalKey, defaults.foldsIdenticalCode).toBool(),
            .ignoresRegisters = m_store.value(registersKey, defaults.ignoresRegisters).toBool(),
            .decoding = {.usesIntelSyntax = m_store.value(intelKey).toBool()},
            .showsInspector = m_store.value(inspectorKey, defaults.showsInspector).toBool(),
            .showsInlining = m_store.value(inliningKey).toBool(),
            .showsSource = m_store.value(sourceKey).toBool(),
            .sourcePlaces = m_store.value(placesKey).toStringList()};
}

void Settings::setPreferences(const Preferences& preferences)
{
    m_store.setValue(unitKey, unitNames.at(std::to_underlying(preferences.unit)));
    m_store.setValue(foldKey, preferences.foldsColdCode);
    m_store.setValue(commentsKey, preferences.showsAllComments);
    m_store.setValue(zoomKey, preferences.zoom);
    m_store.setValue(themeKey, preferences.theme);
    m_store.setValue(inspectorKey, preferences.showsInspector);
    m_store.setValue(inliningKey, preferences.showsInlining);
    m_store.setValue(sourceKey, preferences.showsSource);
    m_store.setValue(placesKey, preferences.sourcePlaces);
    m_store.setValue(intelKey, preferences.decoding.usesIntelSyntax);
    m_store.setValue(identicalKey, preferences.foldsIdenticalCode);
    m_store.setValue(registersKey, preferences.ignoresRegisters);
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
