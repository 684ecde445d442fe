#include "core/read/recording/archive.h"

#include "core/read/formats.h"
#include "core/read/recording/recording.h"
#include "core/read/text/archive_reader.h"
#include "core/read/text/source.h"
#include "core/support/text.h"

#include <QHash>

namespace asmheat {

namespace {

std::unexpected<Error> pastTheLimit()
{
    return failure(u"It unpacks to more than 2 GiB."_s, u"Unpack it, and open the console output in it."_s);
}

EntryReader sharedReaderOf(const std::shared_ptr<ArchiveReader>& reader)
{
    QHash<QString, int> indices;
    for (const int index : indicesOf(reader->entries()))
        indices.insert(reader->entries()[index].path, index);
    return [reader, indices, mutex = std::make_shared<std::mutex>()](const QString& path) -> Result<QByteArray> {
        if (!indices.contains(path))
            return failure(u"It is damaged: it lacks %1."_s.arg(path));
        const std::scoped_lock lock(*mutex);
        return reader->read(indices.value(path), largestLog, ignoreProgress);
    };
}

struct Contents
{
    std::vector<std::shared_ptr<Log>> logs;
    QStringList logPaths;
    std::vector<Input> savedFiles;
    std::vector<KeptSource> sources;
    std::vector<Message> unreadable;
};

Result<Contents> sortEntries(const QString& name, const QStringList& paths, const EntryReader& read,
                             const DecodeOptions& decoding, const Progress& progress)
{
    Contents contents;
    qint64 unpacked = 0;
    for (const int index : indicesOf(paths)) {
        const QString& path = paths[index];
        if (!progress(1.0 * index / countOf(paths)))
            return cancellation();
        auto bytes = read(path);
        if (!bytes)
            return std::unexpected(bytes.error());
        const bool wasCompressed = isCompressed(*bytes);
        auto text = decodeText(std::move(*bytes));
        if (!text && wasCompressed)
            contents.unreadable.push_back({.text = Error{.file = path, .cause = text.error().cause}.text()});
        if (!text)
            continue;
        unpacked += text->bytes.size();
        if (unpacked > largestLog)
            return pastTheLimit();
        if (path.endsWith(".java"_L1) || path.endsWith(".kt"_L1) || path.endsWith(".scala"_L1)) {
            contents.sources.push_back({path, text->bytes});
        } else if (formatOfText(QByteArrayView(text->bytes))->addTo != nullptr) {
            contents.savedFiles.push_back({path, std::move(*text), decoding});
        } else if (const auto log = openAsLog({name, std::move(*text), decoding})) {
            contents.logs.push_back(*log);
            contents.logPaths << path;
        }
    }
    std::ranges::stable_sort(contents.savedFiles, {},
                             [](const Input& file) { return formatOfText(QByteArrayView(file.text.bytes)); });
    return contents;
}

Result<std::shared_ptr<Log>> logAmong(Contents contents)
{
    constexpr qsizetype mostNamed = 5;
    if (contents.logs.empty())
        return failure(u"The archive holds no console output of JMH."_s,
                       contents.unreadable.empty() ? QString() : contents.unreadable.front().text);
    if (contents.logs.size() > 1)
        return failure(u"The archive holds %1, such as %2."_s.arg(counted(countOf(contents.logs), u"log"),
                                                                  contents.logPaths.mid(0, mostNamed).join(u", "_s)),
                       u"Unpack it, and open one of them."_s);
    Log& log = *contents.logs.front();
    log.sources = std::move(contents.sources);
    appendTo(log.readerMessages, std::move(contents.unreadable));
    for (Input& file : contents.savedFiles) {
        const QString path = file.name;
        if (const auto added = addToLog(log, std::move(file)); !added)
            log.readerMessages.push_back({.text = Error{.file = path, .cause = added.error().cause}.text()});
    }
    return contents.logs.front();
}

} // namespace

bool looksLikeArchive(const QByteArray& head)
{
    constexpr qsizetype tarSignatureAt = 257;
    const QByteArray plain = decompressed(head, tarSignatureAt + 5).value_or(FileText()).bytes;
    return head.startsWith("PK\3\4") || head.startsWith("PK\5\6") || plain.mid(tarSignatureAt, 5) == "ustar";
}

Result<std::shared_ptr<Log>> openArchivedLog(const QString& name, const QString& path, const LoadOptions& options,
                                             const Progress& progress)
{
    const auto isRecording = [](const auto& reader) {
        return reader && std::ranges::contains((*reader)->entries(), Manifest::fileName, &ArchiveReader::Entry::path);
    };
    auto reader = openArchive(path, progress);
    if (!reader) {
        auto cut = openArchive(path, progress, ArchiveReader::Kind::CutZip);
        if (!isRecording(cut))
            return std::unexpected(reader.error());
        reader = std::move(cut);
    }
    const auto& entries = (*reader)->entries();
    const auto paths = mapped(entries, &ArchiveReader::Entry::path);
    const EntryReader read = sharedReaderOf(std::move(*reader));
    if (paths.contains(Manifest::fileName))
        return openRecording(name, paths, read, options, progress);

    // No entry may hold more than it claims, so the claims bound the whole.
    qint64 claimed = 0;
    for (const ArchiveReader::Entry& entry : entries) {
        claimed += std::min<qint64>(entry.size, largestLog + 1);
        if (claimed > largestLog)
            return pastTheLimit();
    }
    return sortEntries(name, paths, read, options.decoding, progress).and_then(logAmong);
}

} // namespace asmheat
