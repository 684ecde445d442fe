#include "core/record/recording_file.h"

#include "core/read/text/archives.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>

namespace asmheat {

namespace {

constexpr auto extension = ".asmheat"_L1;

std::unexpected<Error> unwritable(const QString& path, const QString& reason)
{
    return std::unexpected(Error{.file = path,
                                 .cause = u"It cannot be written: %1."_s.arg(reason),
                                 .remedy = u"Name a file in another folder with -o."_s});
}

Result<void> pack(ZipWriter& zip, const Manifest& manifest, const QByteArray& console, const QDir& folder)
{
    QStringList paths;
    for (const Manifest::ForkFiles& files : manifest.forks)
        paths << files.hotSpotLog << files.samples;
    for (const Manifest::Source& source : manifest.sources)
        paths << source.path;
    auto packed = zip.add(Manifest::fileName, manifestToJson(manifest)).and_then([&] {
        return zip.add(manifest.console, console);
    });
    for (const QString& path : std::as_const(paths)) {
        packed = packed.and_then([&]() -> Result<void> {
            QFile file(folder.filePath(path));
            if (!file.open(QIODevice::ReadOnly))
                return std::unexpected(Error{.cause = u"%1 cannot be read: %2."_s.arg(path, file.errorString())});
            return zip.add(path, file, ignoreProgress);
        });
    }
    return packed.and_then([&zip] { return zip.finish(); });
}

} // namespace

QString nextRecordingPath(const QString& folder, const QString& name)
{
    const QDir runs(QDir(folder).filePath(u"asmheat-runs"_s));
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
        return std::unexpected(Error{.file = path,
                                     .cause = u"It exists, and a recording never replaces a file."_s,
                                     .remedy = u"Choose another name with -o."_s});
    QString folder = file.absolutePath();
    while (!QFileInfo::exists(folder))
        folder = QFileInfo(folder).path();
    QTemporaryFile trial(folder + u"/.asmheat-XXXXXX"_s);
    if (!trial.open() || trial.write("trial") < 0 || !trial.flush())
        return unwritable(path, trial.errorString());
    return {};
}

Result<void> writeRecording(const QString& path, const Manifest& manifest, const QByteArray& console,
                            const QString& folder)
{

    const QDir target = QFileInfo(path).dir();
    QTemporaryFile file(target.filePath(u".asmheat-XXXXXX"_s));
    if (!target.mkpath(u"."_s) || !file.open())
        return unwritable(path, file.errorString());
    if (const auto packed = pack(*makeZipWriter(file), manifest, console, QDir(folder)); !packed)
        return std::unexpected(Error{.file = path, .cause = packed.error().cause});
    // A temporary file is its owner's alone, where the files that JMH made follow the user's umask.
    if (!manifest.forks.empty())
        file.setPermissions(QFile::permissions(QDir(folder).filePath(manifest.forks.front().samples)));
    if (!file.rename(path))
        return unwritable(path, file.errorString());
    file.setAutoRemove(false);
    return {};
}

} // namespace asmheat
