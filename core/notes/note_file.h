#pragma once

#include "core/notes/note.h"
#include "core/support/error.h"

#include <span>

namespace asmheat {

// The stored form of notes: see docs/formats.md.

/// `run.log` gives `run.log.notes.json`.
QString notesPathFor(const QString& logPath);

/// Whether it begins as a notes file does, of any format and however damaged.
bool holdsNotes(const QString& path);

/// A file that does not exist holds no notes.
Result<Notes> readNotes(const QString& path);

/// Applies the edits to what the file holds at that moment, under a lock, so that another window's notes stay.
/// A file that cannot be read whole is left alone. Returns what the file holds then.
Result<Notes> saveEdits(const QString& path, std::span<const NoteEdit> edits);

} // namespace asmheat
