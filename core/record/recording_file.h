#pragma once

#include "core/read/recording/manifest.h"

namespace asmheat {

/// `asmheat-runs/NAME-N.asmheat` in the folder, with an N that is higher than any there.
QString nextRecordingPath(const QString& folder, const QString& name);
/// `a.asmheat` gives `a-vs.asmheat`.
QString pathOfOtherSide(const QString& path);

/// Whether a new file of that name could be written. It leaves nothing behind.
Result<void> checkWritable(const QString& path);

/// Packs the console output, and the files that the manifest names from `folder`. The file appears only when it is
/// whole, and never replaces another.
Result<void> writeRecording(const QString& path, const Manifest& manifest, const QByteArray& console,
                            const QString& folder);

} // namespace asmheat
