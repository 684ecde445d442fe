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
    return std::unexpected(Error{.cause = u"It unpacks to more than 2 GiB."_s,
                                 .remedy = u"Unpack it, and open the console output in it."_s});
}

/// An open archive that any thread may read.
class SharedArchive
{
public:
    explicit SharedArchive(std::unique_ptr<ArchiveReader> reader)
        : m_reader(std::move(reader))
    {
        for (const int index : indicesOf(entries()))
            m_indexOf.insert(entries()[index].path, index);
    }

    const std::vector<ArchiveReader::Entry>& entries() const { return m_reader->entries(); }

    Result<QByteArray> read(const QString& path)
    {
        const auto found = m_indexOf.constFind(path);
        if (found == m_indexOf.cend())
            return std::unexpected(Error{.cause = u"It is damaged: it lacks %1."_s.arg(path)});
        const std::scoped_lock lock(m_mutex);
        return m_reader->read(*found, largestLog, ignoreProgress);
    }

private:
    std::unique_ptr<ArchiveReader> m_reader;
    QHash<QString, int> m_indexOf;
    std::mutex m_mutex;
};

struct Contents
{
    std::vector<std::shared_ptr<Log>> logs;
    QStringList logPaths;
    std::vector<std::pair<QString, FileText>> savedFiles;
    std::vector<KeptSource> sources;
    std::vector<Message> unreadable;
};

Result<Contents> sortEntries(SharedArchive& archive, const QString& name, const DecodeOptions& decoding,
                             const Progress& progress)
{
    Contents contents;
    qint64 unpacked = 0;
    for (const int index : indicesOf(archive.entries())) {
        const QString& path = archive.entries()[index].path;
        if (!progress(1.0 * index / countOf(archive.entries())))
            return std::unexpected(Error{.cause = u"Loading was cancelled."_s});
        auto bytes = archive.read(path);
        if (!bytes)
            return std::unexpected(bytes.error());
        const bool isCompressed = compressionOf(*bytes).has_value();
        auto text = decodeText(std::move(*bytes));
        if (!text && isCompressed)
            contents.unreadable.push_back({.text = Error{.file = path, .cause = text.error().cause}.text()});
        if (!text)
            continue;
        unpacked += text->bytes.size();
        if (unpacked > largestLog)
            return pastTheLimit();
        if (path.endsWith(".java"_L1) || path.endsWith(".kt"_L1) || path.endsWith(".scala"_L1)) {
            contents.sources.push_back({path, text->bytes});
        } else if (formatOfText(QByteArrayView(text->bytes))->addTo != nullptr) {
            contents.savedFiles.emplace_back(path, std::move(*text));
        } else if (const auto log = openAsLog(name, std::move(*text), decoding, ignoreProgress)) {
            contents.logs.push_back(*log);
            contents.logPaths << path;
        }
    }
    std::ranges::stable_sort(contents.savedFiles, {},
                             [](const auto& file) { return formatOfText(QByteArrayView(file.second.bytes)); });
    return contents;
}

Result<std::shared_ptr<Log>> logAmong(Contents contents, const DecodeOptions& decoding)
{
    constexpr qsizetype mostNamed = 5;
    if (contents.logs.empty())
        return std::unexpected(
            Error{.cause = u"The archive holds no console output of JMH."_s,
                  .remedy = contents.unreadable.empty() ? QString() : contents.unreadable.front().text});
    if (contents.logs.size() > 1)
        return std::unexpected(
            Error{.cause = u"The archive holds %1, such as %2."_s.arg(
                      counted(countOf(contents.logs), u"log"), contents.logPaths.mid(0, mostNamed).join(u", "_s)),
                  .remedy = u"Unpack it, and open one of them."_s});
    Log& log = *contents.logs.front();
    log.sources = std::move(contents.sources);
    appendTo(log.readerMessages, std::move(contents.unreadable));
    for (auto& [path, text] : contents.savedFiles) {
        if (const auto added = addToLog(log, path, std::move(text), decoding, ignoreProgress); !added)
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
        auto cut = openCutZip(path, progress);
        if (!isRecording(cut))
            return std::unexpected(reader.error());
        reader = std::move(cut);
    }
    const bool opensLazily = isRecording(reader);
    const auto archive = std::make_shared<SharedArchive>(std::move(*reader));
    if (opensLazily)
        return openRecording(
            name,
            archive->entries() | std::views::transform(&ArchiveReader::Entry::path) | std::ranges::to<QStringList>(),
            [archive](const QString& entry) { return archive->read(entry); }, options, progress);

    // No entry may hold more than it claims, so the claims bound the whole.
    qint64 claimed = 0;
    for (const ArchiveReader::Entry& entry : archive->entries()) {
        claimed += std::min<qint64>(entry.size, largestLog + 1);
        if (claimed > largestLog)
            return pastTheLimit();
    }
    return sortEntries(*archive, name, options.decoding, progress).and_then([&options](Contents contents) {
        return logAmong(std::move(contents), options.decoding);
    });
}

} // namespace asmheat
