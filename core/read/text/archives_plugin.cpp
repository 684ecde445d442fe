#include "core/read/text/archives.h"
#include "core/support/count.h"

#include <KCompressionDevice>
#include <KFilterBase>
#include <KZip>

#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace asmheat {

namespace {

class ArchivesPlugin final : public QObject, public Archives
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "dev.asmheat.Archives")
    Q_INTERFACES(asmheat::Archives)

public:
    bool unpackStream(Compression compression, QByteArrayView& packed, QByteArray& text,
                      const std::function<bool()>& goesOn) const override
    {
        static constexpr std::array types{KCompressionDevice::GZip, KCompressionDevice::Xz, KCompressionDevice::BZip2,
                                          KCompressionDevice::Zstd};
        // Unlike KCompressionDevice, a filter tells where its stream ends.
        const std::unique_ptr<KFilterBase> filter(
            KCompressionDevice::filterForCompressionType(types.at(std::to_underlying(compression))));
        if (!filter || !filter->init(QIODevice::ReadOnly))
            return false;
        filter->setInBuffer(packed.data(), static_cast<uint>(packed.size()));
        auto state = filter->readHeader() ? KFilterBase::Ok : KFilterBase::Error;
        std::vector<char> chunk(1 << 16);
        for (bool isMoving = true; isMoving && state == KFilterBase::Ok;) {
            filter->setOutBuffer(chunk.data(), countOf(chunk));
            state = filter->uncompress();
            text.append(chunk.data(), countOf(chunk) - filter->outBufferAvailable());
            const qsizetype unread = std::exchange(packed, packed.last(filter->inBufferAvailable())).size();
            isMoving = (unread != packed.size() || filter->outBufferAvailable() < countOf(chunk)) && goesOn();
        }
        filter->terminate();
        return state == KFilterBase::End;
    }

    std::optional<Entry> findInZip(const QString& zipPath, const QStringList& paths, qint64 largest) const override
    {
        KZip zip(zipPath);
        if (!zip.open(QIODevice::ReadOnly))
            return std::nullopt;
        QStringList folders = zip.directory()->entries();
        folders.sort();
        for (const auto all = QStringList{QString()} + folders; const QString& folder : all) {
            for (const QString& path : paths) {
                const QString entry = folder.isEmpty() ? path : folder + u'/' + path;
                if (const KArchiveFile* file = zip.directory()->file(entry); file != nullptr && file->size() <= largest)
                    return Entry{entry, file->data()};
            }
        }
        return std::nullopt;
    }
};

} // namespace

} // namespace asmheat

#include "archives_plugin.moc"
