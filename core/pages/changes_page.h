#pragma once

#include "core/changes/changes.h"
#include "core/notes/note.h"
#include "core/pages/fact_page.h"
#include "core/wording/verdict_text.h"

namespace asmheat {

/// What changed between the two sides of a comparison, in the parts that the front ends arrange.
struct ChangesPage
{
    explicit ChangesPage(const Comparison& comparison);

    /// The reasons or, where the logs show none, how the instructions differ.
    QString lead() const;

    Verdict verdict;
    VerdictText text;
    Changes changes;
    /// The scores, with a dot for each fork. None where they cannot be compared.
    std::vector<Section> scores;
    /// Either side's cautions, how the two were set up differently, and what would settle an unclear verdict.
    std::vector<Section> circumstances;
    /// The edit, the calls, what is left, and then the details.
    std::vector<Section> tables;
    /// The code that changed most, side by side.
    std::vector<Section> code;
};

/// The counts of the hottest loops, and the heat by idiom.
Section instructionCounts(const Comparison& comparison, const VerdictText& text);
/// Where a note on a whole run is kept: on the first instruction of its hottest code.
std::optional<NoteAnchor> anchorOfRun(const ForkRef& fork);
/// The user's notes on either fork. None where there are no such notes.
std::vector<Section> noteSections(const Sides<ForkRef>& forks, const NotesByLog& notes);

/// The diff of the sources, with each line's time before and after. None where nothing was edited.
std::vector<Section> editSections(const Changes& changes);

/// The flame graph of the slower side, with how each box differs on the other. None unless a side is slower.
std::vector<Section> differenceFlameSections(const Changes& changes);

} // namespace asmheat
