#include "core/read/text/archives_plugin.h"

#include <KZip>

namespace asmheat {

namespace {

class ArchivesPlugin final : public QObject, public Archives
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "dev.asmheat.Archives")
    Q_INTERFACES(asmheat::Archives)

public:
    std::unique_ptr<Unpacker> unpack(QIODevice& packed) const override { return makeUnpacker(packed); }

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
