#pragma once

#include "core/read/text/archives.h"

namespace asmheat {

// The parts of the plug-in, each in a file of its own.

std::unique_ptr<Unpacker> makeUnpacker(QIODevice& packed);
Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress);
std::unique_ptr<ZipWriter> makeZipWriter(QIODevice& target);

} // namespace asmheat
