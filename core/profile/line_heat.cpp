#include "core/profile/line_heat.h"

#include "core/profile/source_finder.h"
#include "core/support/text.h"

namespace asmheat {

std::map<int, SourceLine> linesOf(const Listing& listing, const QString& stem)
{
    std::map<std::string_view, bool> isInFile;
    std::map<int, SourceLine> lines;
    for (const int index : listing.compilation().all().indices()) {
        for (const Frame& frame : listing.inlining().framesOf(index)) {
            const auto [known, isNew] = isInFile.try_emplace(frame.method);
            if (isNew)
                known->second = sourceStemOf(unescaped(frame.method)) == stem;
            if (!known->second || !frame.line)
                continue;
            // A method that is inlined into itself is on a line only once.
            SourceLine& line = lines[*frame.line];
            if (line.instructions.empty() || line.instructions.back() != index) {
                line.instructions.push_back(index);
                line.heat += listing.compilation().heat.at(index, 0).value_or(0);
            }
        }
    }
    return lines;
}

} // namespace asmheat
