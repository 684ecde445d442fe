#pragma once

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// Reads the lines of a listing up to the first that is no longer part of it, and gives each instruction the lines
/// above and below it that are its own.
class InstructionLines
{
public:
    /// The lines from `header` up to the cursor are the preamble of the first instruction.
    InstructionLines(LineCursor& cursor, LineCursor::Mark header, HeatColumns& columns, bool hasBanner);

    std::vector<Instruction> read();

    struct Skimmed
    {
        int count = 0;
        std::optional<Instruction> first;
    };
    /// Goes over the same lines as `read`, but faster.
    Skimmed skim();
    std::optional<int> undecodedLine() const { return m_undecodedLine; }

    /// The first line that no instruction has claimed.
    LineCursor::Mark unclaimed() const { return m_unclaimed; }

private:
    bool readLine();
    void readAddressLine(Address address, std::string_view content);
    void readCommentLine();
    void claimLine();
    bool endsListing(std::string_view content) const;

    LineCursor& m_cursor;
    std::optional<int> m_undecodedLine;
    HeatColumns& m_columns;
    bool m_hasBanner;
    LineCursor::Mark m_unclaimed;
    std::vector<Instruction> m_instructions;
    int m_count = 0;
    bool m_keepsAll = true;
};

} // namespace asmheat
