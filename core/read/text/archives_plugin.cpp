#include "core/read/text/archives_plugin.h"

namespace asmheat {

namespace {

class ArchivesPlugin final : public QObject, public Archives
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "dev.asmheat.Archives")
    Q_INTERFACES(asmheat::Archives)

public:
    std::unique_ptr<Unpacker> unpack(QIODevice& packed) const override { return makeUnpacker(packed); }

    Result<std::unique_ptr<ArchiveReader>> open(const QString& path, const Progress& progress) const override
    {
        return openArchive(path, progress);
    }

    std::unique_ptr<ZipWriter> writeZip(QIODevice& target) const override { return makeZipWriter(target); }
};

} // namespace

} // namespace asmheat

#include "archives_plugin.moc"
