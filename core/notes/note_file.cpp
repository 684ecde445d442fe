#include "core/notes/note_file.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace asmheat {

namespace {

constexpr int notesFormat = 1;
constexpr qint64 largestNotesFile = qint64{64} << 20;

QJsonObject endToJson(const NoteAnchor::End& end)
{
    return {{u"address"_s, hexText(end.address)}, {u"instruction"_s, end.instruction}};
}

QJsonObject noteToJson(const Note& note)
{
    const NoteAnchor& anchor = note.anchor;
    return {{u"id"_s, note.id},
            {u"text"_s, note.text},
            {u"benchmark"_s, anchor.benchmark},
            {u"mode"_s, anchor.mode},
            {u"params"_s, anchor.parameters},
            {u"fork"_s, anchor.fork},
            {u"method"_s, anchor.method},
            {u"first"_s, endToJson(anchor.first)},
            {u"last"_s, endToJson(anchor.last)}};
}

QJsonObject notesToJson(const Notes& notes)
{
    return {{u"format"_s, notesFormat},
            {u"notes"_s, notes | std::views::transform(noteToJson) | std::ranges::to<QJsonArray>()}};
}

Note noteFromJson(const QJsonValue& json)
{
    const auto endOf = [](const QJsonValue& end) {
        return NoteAnchor::End{end["address"_L1].toString().toULongLong(nullptr, 16), end["instruction"_L1].toString()};
    };
    return {json["id"_L1].toString(),
            {json["benchmark"_L1].toString(), json["mode"_L1].toString(), json["params"_L1].toString(),
             json["fork"_L1].toInt(), json["method"_L1].toString(), endOf(json["first"_L1]), endOf(json["last"_L1])},
            json["text"_L1].toString()};
}

std::unexpected<Error> refusal(const QString& path, const QString& cause,
                               const QString& remedy = u"Mend it or move it away."_s)
{
    return std::unexpected(Error{.file = path, .cause = cause + u", so it is left as it is."_s, .remedy = remedy});
}

} // namespace

QString notesPathFor(const QString& logPath)
{
    return logPath + u".notes.json"_s;
}

bool holdsNotes(const QString& path)
{
    QFile file(path);
    const QByteArray head = file.open(QIODevice::ReadOnly) ? file.read(4096).trimmed() : QByteArray();
    return head.startsWith('{') && head.contains("\"notes\"");
}

Result<Notes> readNotes(const QString& path)
{
    QFile file(path);
    if (!file.exists())
        return Notes();
    if (!QFileInfo(path).isFile() || file.size() > largestNotesFile)
        return refusal(path, u"It is no notes file of at most 64 MiB"_s);
    if (!file.open(QIODevice::ReadOnly))
        return refusal(path, u"The notes cannot be read (%1)"_s.arg(file.errorString()), {});

    QJsonParseError error{};
    const QJsonObject json = QJsonDocument::fromJson(file.readAll(), &error).object();
    if (error.error != QJsonParseError::NoError)
        return refusal(path, u"The notes file is damaged (%1 at byte %2)"_s.arg(error.errorString()).arg(error.offset));
    if (json["format"_L1].toInt() > notesFormat)
        return refusal(path, u"The notes file is from a later version of asmheat"_s, u"Open it with that version."_s);

    const QJsonArray stored = json["notes"_L1].toArray();
    const Notes notes = mapped(stored, noteFromJson);
    // Whatever does not come out the same again would be lost by the next save.
    if (notesToJson(notes) != json)
        return refusal(path, u"The notes file is damaged (a member is missing, unknown or of another type)"_s);
    return notes;
}

Result<Notes> saveEdits(const QString& path, std::span<const NoteEdit> edits)
{
    QLockFile lock(path + u".lock"_s);
    if (!lock.tryLock(std::chrono::seconds(2))) {
        return std::unexpected(Error{.file = path,
                                     .cause = lock.error() == QLockFile::LockFailedError
                                                  ? u"Another program keeps it locked."_s
                                                  : u"Its folder cannot be written to."_s});
    }
    return readNotes(path).and_then([&](Notes notes) {
        for (const NoteEdit& edit : edits)
            applyEdit(notes, edit);
        return writeFile(path, QJsonDocument(notesToJson(notes)).toJson()).transform([&notes] { return notes; });
    });
}

} // namespace asmheat
