#include "core/output/export_file.h"

#include "core/notes/note_file.h"
#include "core/read/load.h"
#include "core/read/recording/archive.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QFileInfo>

namespace asmheat {

namespace {

/// Empty for a file that may be replaced.
QString whyKept(const QString& path, const QStringList& inputs)
{
    if (isOneOfFiles(path, inputs))
        return u"It is one of the inputs"_s;
    const QFileInfo file(path);
    if (path.endsWith(notesPathFor({})) || (file.isFile() && holdsNotes(path)))
        return u"It is a notes file"_s;
    if (!file.isFile())
        return {};
    // The first lines tell a log that is damaged or too large to load.
    const QString whole = file.absoluteFilePath();
    const auto head = peekText(whole);
    if (!head || looksLikeArchive(*head))
        return u"It is an archive that may hold a log"_s;
    return isSavedFile(whole) || parseLog({}, *head) || loadLog(whole) ? u"It holds a log"_s : QString();
}

} // namespace

Result<void> writeExport(const QString& path, const QByteArray& bytes, const QStringList& inputs)
{
    if (const QString why = whyKept(path, inputs); !why.isEmpty())
        return std::unexpected(Error{
            .file = path, .cause = why + u", which an export never replaces."_s, .remedy = u"Choose another name."_s});
    return writeFile(path, bytes);
}

} // namespace asmheat
