#include "core/read/text/archives.h"

#include <QBuffer>
#include <QDateTime>
#include <QFileDevice>

#include <archive.h>
#include <archive_entry.h>

namespace asmheat {

using namespace Qt::StringLiterals;

namespace {

class StreamingZipWriter final : public ZipWriter
{
public:
    explicit StreamingZipWriter(QIODevice& target)
        : m_target(target)
    {
        archive_write_set_format_zip(m_archive.get());
        archive_write_set_options(m_archive.get(), "zip:hdrcharset=UTF-8");
        archive_write_set_bytes_in_last_block(m_archive.get(), 1); // No padding.
        check(archive_write_open(m_archive.get(), this, nullptr, deliver, nullptr) == ARCHIVE_OK);
    }

    Q_DISABLE_COPY_MOVE(StreamingZipWriter)

    /// libarchive would otherwise complete the zip as it is freed.
    ~StreamingZipWriter() override { m_failure = QString(); }

    Result<void> add(const QString& path, QIODevice& content, const Progress& progress) override
    {
        const qint64 size = content.bytesAvailable();
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname_utf8(entry.get(), path.toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_mtime(entry.get(), QDateTime::currentSecsSinceEpoch(), 0);
        archive_entry_set_size(entry.get(), size);
        if (!content.isReadable() || content.isSequential())
            fail(u"%1 is not an open, regular file"_s.arg(path));
        check(m_failure || archive_write_header(m_archive.get(), entry.get()) == ARCHIVE_OK);
        for (qint64 done = 0; done < size && !m_failure;) {
            const QByteArray chunk = content.read(std::min<qint64>(size - done, 1 << 18));
            done += chunk.size();
            if (chunk.isEmpty())
                fail(u"%1 cannot be read to its end"_s.arg(path));
            else if (!progress(static_cast<double>(done) / static_cast<double>(size)))
                fail(u"it was cancelled"_s);
            else
                check(archive_write_data(m_archive.get(), chunk.data(), chunk.size()) == chunk.size());
        }
        check(m_failure || archive_write_finish_entry(m_archive.get()) == ARCHIVE_OK);
        return outcome();
    }

    Result<void> add(const QString& path, const QByteArray& content) override
    {
        QBuffer buffer;
        buffer.setData(content);
        buffer.open(QIODevice::ReadOnly);
        return add(path, buffer, ignoreProgress);
    }

    Result<void> finish() override
    {
        check(m_failure || archive_write_close(m_archive.get()) == ARCHIVE_OK);
        if (auto* file = qobject_cast<QFileDevice*>(&m_target); file != nullptr && !file->flush())
            fail(file->errorString());
        return outcome();
    }

private:
    void fail(const QString& reason) { m_failure = m_failure.value_or(reason); }

    void check(bool isWell)
    {
        if (!isWell)
            fail(QString::fromUtf8(archive_error_string(m_archive.get())));
    }

    Result<void> outcome() const
    {
        if (!m_failure)
            return {};
        const auto* file = qobject_cast<QFileDevice*>(&m_target);
        return std::unexpected(Error{.file = file ? file->fileName() : QString(),
                                     .cause = u"It cannot be written: %1."_s.arg(*m_failure)});
    }

    static la_ssize_t deliver(archive* /*archive*/, void* writer, const void* bytes, std::size_t length)
    {
        auto& self = *static_cast<StreamingZipWriter*>(writer);
        const auto size = static_cast<qint64>(length);
        if (!self.m_failure && self.m_target.write(static_cast<const char*>(bytes), size) != size)
            self.fail(self.m_target.errorString());
        // Bytes are dropped after a failure, so that libarchive can still wind up and free its memory.
        return size;
    }

    QIODevice& m_target;
    /// The first.
    std::optional<QString> m_failure;
    std::unique_ptr<archive, decltype(&archive_write_free)> m_archive{archive_write_new(), archive_write_free};
};

} // namespace

std::unique_ptr<ZipWriter> makeZipWriter(QIODevice& target)
{
    return std::make_unique<StreamingZipWriter>(target);
}

} // namespace asmheat
