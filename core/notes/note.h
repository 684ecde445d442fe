#pragma once

#include "core/model/log.h"

#include <map>

namespace asmheat {

/// Says where a note belongs by names and addresses, which outlast a log that grows.
struct NoteAnchor
{
    struct End
    {
        Address address = 0;
        /// As printed.
        QString instruction;

        bool operator==(const End&) const = default;
    };

    QString benchmark;
    QString mode;
    /// `size=64 kind=a`
    QString parameters;
    int fork = 1;
    QString method;
    End first;
    End last;

    bool operator==(const NoteAnchor&) const = default;
};

struct Note
{
    QString id;
    NoteAnchor anchor;
    QString text;

    bool operator==(const Note&) const = default;
};

using Notes = std::vector<Note>;
using NotesByLog = std::map<LogPtr, Notes>;

inline constexpr int longestNote = 10'000;

/// Without `before` it adds a note, and without `after` it deletes one.
struct NoteEdit
{
    std::optional<Note> before;
    std::optional<Note> after;

    NoteEdit inverse() const { return {after, before}; }
};

QString newNoteId();

/// Where someone else has changed the note in the meantime, their text stays, and the edit's is added beside it.
void applyEdit(Notes& notes, const NoteEdit& edit);

const Notes& notesOf(const NotesByLog& notes, const LogPtr& log);

} // namespace asmheat
