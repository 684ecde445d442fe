#pragma once

#include "core/model/region.h"

// HotSpot's comments and other lines around an instruction. They are read on demand, since few are ever shown.
namespace asmheat {

/// One level of an inline stack, as it stands in the text.
struct PrintedFrame
{
    /// `java.lang.String::equals`, still escaped.
    std::string_view method;
    /// -1 stands for the method's entry.
    std::optional<int> bci;
    std::optional<int> line;

    auto operator<=>(const PrintedFrame&) const = default;
};

struct Comments
{
    /// `invokevirtual equals`
    std::string_view bytecode;
    /// Innermost first.
    std::vector<PrintedFrame> frames;
    /// What is in the braces of `{runtime_call ic_miss_stub}` or `{poll}`.
    std::vector<std::string_view> relocations;
    /// The comments that are none of the above, nor an oop map.
    std::vector<std::string_view> others;

    /// What follows `kind` in the first relocation of that kind.
    std::optional<std::string_view> relocation(std::string_view kind) const;
};

Comments parseComments(const Instruction& instruction);
/// Of a `PrintedFrame`.
Method methodOfFrame(std::string_view name);
/// As printed, innermost first.
std::vector<Frame> framesIn(const Instruction& instruction);

/// Each comment of the instruction, from its semicolon on. The first is empty if its own line has none.
std::vector<std::string_view> commentLines(const Instruction& instruction);

/// A line of a listing that is not an instruction or an instruction's comment.
struct Remark
{
    std::string_view text;
    /// A comment or separator of HotSpot's, as opposed to a marker or a line that was not understood.
    bool isComment;
};

/// The lines of a preamble or trailer that are not blank.
std::vector<Remark> remarksIn(std::string_view lines);

} // namespace asmheat
