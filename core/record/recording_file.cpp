#include "core/record/recording_file.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>
#include <QUuid>

namespace asmheat {

namespace {

constexpr auto extension = ".asmheat"_L1;
constexpr auto runsFolder = "asmheat-runs"_L1;
constexpr auto writeElsewhere = "Name a file in another folder with -o."_L1;

} // namespace

QString nextRecordingPath(const QString& folder, const QString& name)
{
    const QDir runs(QDir(folder).filePath(runsFolder));
    const QRegularExpression numbered(uR"(\A%1-(\d{1,9})(-vs)?\.asmheat)"_s.arg(QRegularExpression::escape(name)));
    int highest = 0;
    for (const auto all = runs.entryList(QDir::AllEntries | QDir::System); const QString& file : all)
        highest = std::max(highest, numbered.match(file).captured(1).toInt());
    return runs.filePath(u"%1-%2%3"_s.arg(name, QString::number(highest + 1), extension));
}

QString pathOfOtherSide(const QString& path)
{
    return (path.endsWith(extension) ? path.chopped(extension.size()) : path) + u"-vs"_s + extension;
}

Result<void> checkWritable(const QString& path)
{
    const QFileInfo file(path);
    if (file.exists() || file.isSymLink())
        return failureIn(path, u"It exists, and a recording never replaces a file."_s,
                         u"Choose another name with -o."_s);
    QString folder = file.absolutePath();
    while (!QFileInfo::exists(folder))
        folder = QFileInfo(folder).path();
    QTemporaryFile trial(folder + u"/.asmheat-XXXXXX"_s);
    if (!trial.open() || trial.write("trial") < 0 || !trial.flush())
        return unwritable(path, trial.errorString(), writeElsewhere);
    return {};
}

Result<void> RecordingFile::addFork(std::vector<ZipEntry> entries, const QByteArray& console)
{
    if (m_pieces == 0)
        entries.insert(entries.begin(), {Manifest::fileName, manifestToJson(m_manifest)});
    // It comes last, so that the output never tells of a fork whose files are cut off.
    entries.push_back(
        {u"%1%2.log"_s.arg(Manifest::consolePieces, QString::number(m_pieces + 1).rightJustified(6, u'0')),
         console.sliced(m_writtenConsole)});
    return append(entries, {}).transform([&] {
        ++m_pieces;
        m_writtenConsole = console.size();
    });
}

Result<void> RecordingFile::finish(const QByteArray& console)
{
    return m_pieces == 0 ? Result<void>()
                         : append(std::array{ZipEntry{Manifest::consoleName, console}}, Manifest::consolePieces);
}

Result<void> RecordingFile::append(std::span<const ZipEntry> entries, const QString& replaced)
{
    const auto appended = appendHere(entries, replaced);
    if (appended || m_whyMoved)
        return appended;
    const QString original = std::exchange(
        m_path, QDir::temp().filePath(u"asmheat-"_s + QUuid::createUuid().toString(QUuid::Id128).left(8) + extension));
    if ((m_pieces == 0 || QFile::copy(original, m_path)) && appendHere(entries, replaced)) {
        m_whyMoved = {.file = original,
                      .cause = appended.error().cause,
                      .remedy = u"The recording is in %1 instead."_s.arg(m_path)};
        return {};
    }
    QFile::remove(std::exchange(m_path, original));
    return appended;
}

Result<void> RecordingFile::appendHere(std::span<const ZipEntry> entries, const QString& replaced)
{
    QFile file(m_path);
    const QDir folder = QFileInfo(m_path).dir();
    // Recordings are no change to the repository that they are made in.
    if (!folder.exists() && folder.mkpath(u"."_s) && folder.dirName() == runsFolder)
        std::ignore = writeFile(folder.filePath(u".gitignore"_s), "*\n");
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered |
                   (m_pieces == 0 ? QIODevice::NewOnly : QIODevice::ExistingOnly)))
        return unwritable(m_path, file.errorString(), writeElsewhere);
    const auto appended = m_zip.append(file, entries, replaced);
    if (!appended && m_pieces == 0)
        file.remove();
    return appended;
}

} // namespace asmheat
