#pragma once

#include "core/notes/note.h"
#include "core/profile/listing.h"

namespace asmheat {

/// The notes that fit one listing, broken into lines of a row each.
class Annotations
{
public:
    struct Line
    {
        /// All that the note is about. It stands above the first.
        IndexRange instructions;
        QString noteId;
        QString text;
    };

    Annotations(const Notes& notes, const Listing& listing, int lineLength);

    const Line& line(int index) const { return m_lines[index]; }
    /// The lines of the notes that begin at these instructions.
    IndexRange linesAt(IndexRange instructions) const;
    bool covers(int instruction) const { return !m_isCovered.empty() && m_isCovered[instruction]; }

private:
    std::vector<Line> m_lines;
    std::vector<bool> m_isCovered;
};

} // namespace asmheat
