#pragma once

#include "core/read/recording/manifest.h"
#include "core/read/text/zip_writer.h"

namespace asmheat {

/// `asmheat-runs/NAME-N.asmheat` in the folder, with an N that is higher than any there.
QString nextRecordingPath(const QString& folder, const QString& name);
/// `a.asmheat` gives `a-vs.asmheat`.
QString pathOfOtherSide(const QString& path);

/// Whether a new file of that name could be written. It leaves nothing behind.
Result<void> checkWritable(const QString& path);

/// A recording that grows by a fork at a time, and can be opened after each. The file appears with the first, and never
/// replaces another.
class RecordingFile
{
public:
    RecordingFile(QString path, Manifest manifest)
        : m_path(std::move(path))
        , m_manifest(std::move(manifest))
    {
    }

    /// `console` is all the output so far. Where the disk is full, it goes on in the temporary folder, if that has
    /// room.
    Result<void> addFork(std::vector<ZipEntry> entries, const QByteArray& console);
    /// Puts the whole output in place of its pieces.
    Result<void> finish(const QByteArray& console);

    /// Empty until it holds a fork.
    QString path() const { return m_pieces > 0 ? m_path : QString(); }
    /// Why it is not where it should be.
    const std::optional<Error>& whyMoved() const { return m_whyMoved; }

private:
    Result<void> append(std::span<const ZipEntry> entries, const QString& replaced);
    Result<void> appendHere(std::span<const ZipEntry> entries, const QString& replaced);

    QString m_path;
    Manifest m_manifest;
    ZipWriter m_zip;
    int m_pieces = 0;
    qsizetype m_writtenConsole = 0;
    std::optional<Error> m_whyMoved;
};

} // namespace asmheat
