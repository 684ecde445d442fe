#include "core/support/files.h"

#include "core/support/text.h"

#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>

namespace asmheat {

std::unexpected<Error> unwritable(const QString& path, const QString& reason, const QString& remedy)
{
    return failureIn(path, u"It cannot be written: %1."_s.arg(reason), remedy);
}

Result<void> writeFile(const QString& path, const QByteArray& bytes)
{
    // The new file takes the old one's place, which must not happen to a device or a pipe.
    if (const QFileInfo existing(path); existing.exists() && !existing.isFile())
        return unwritable(path, u"it is not a regular file"_s);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        return unwritable(path, file.errorString());
    return {};
}

bool isOneOfFiles(const QString& path, const QStringList& files)
{
    return std::ranges::any_of(files, [&path](const QString& file) {
        std::error_code missing;
        return std::filesystem::equivalent(QFileInfo(path).filesystemFilePath(), QFileInfo(file).filesystemFilePath(),
                                           missing);
    });
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace asmheat
