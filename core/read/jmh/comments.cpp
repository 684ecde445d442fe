#include "core/read/jmh/comments.h"

#include "core/read/jmh/lines.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// `(reexecute) java.lang.String::equals@79 (line 1029)`
PrintedFrame parseFrame(std::string_view text)
{
    take(text, "(reexecute) ");
    const auto at = text.rfind('@');
    if (at == std::string_view::npos)
        return {.method = before(text, " (line")};
    return {.method = text.substr(0, at),
            .bci = leadingInteger(text.substr(at + 1)),
            .line = leadingInteger(after(text.substr(at), "(line"))};
}

/// A saved log spells a constructor `&lt;init&gt;`, whose semicolons begin no comment.
std::string_view bytecodeAtStartOf(std::string_view text)
{
    const auto entity = text.find("init&gt;");
    const auto from = entity < text.find("; ") ? entity + std::string_view("init&gt;").size() : 0;
    return trimmed(before(text.substr(0, text.find(';', from)), "{"));
}

} // namespace

std::optional<std::string_view> Comments::relocation(std::string_view kind) const
{
    for (std::string_view text : relocations) {
        if (take(text, kind))
            return trimmedLeft(text);
    }
    return std::nullopt;
}

std::vector<std::string_view> commentLines(const Instruction& instruction)
{
    std::vector<std::string_view> lines;
    for (std::string_view rest = instruction.comments; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        lines.push_back(trimmedRight(line.substr(std::min(line.find(';'), line.size()))));
    }
    return lines;
}

Comments parseComments(const Instruction& instruction)
{
    Comments comments;
    for (std::string_view text : commentLines(instruction)) {
        if (!take(text, ";"))
            continue;
        text = trimmedLeft(text);
        if (take(text, "*")) {
            comments.bytecode = bytecodeAtStartOf(text);
            if (text.contains("; - ")) // After a long instruction, HotSpot forgets to begin a new line.
                comments.frames.push_back(parseFrame(after(text, "; - ")));
        } else if (take(text, "- ")) {
            comments.frames.push_back(parseFrame(text));
        } else if (text.ends_with('}') && take(text, "{")) {
            comments.relocations.push_back(text.substr(0, text.size() - 1));
        } else if (!text.contains("OopMap")) {
            comments.others.push_back(text);
        }
    }
    return comments;
}

Method methodOfFrame(std::string_view name)
{
    return name.contains("::") ? Method::java(unescaped(before(name, "::")), unescaped(after(name, "::")))
                               : Method(unescaped(name));
}

std::vector<Frame> framesIn(const Instruction& instruction)
{
    const Comments comments = parseComments(instruction);
    return mapped(comments.frames,
                  [](const PrintedFrame& frame) { return Frame{methodOfFrame(frame.method), frame.bci, frame.line}; });
}

std::vector<Remark> remarksIn(std::string_view lines)
{
    std::vector<Remark> remarks;
    while (!lines.empty()) {
        const std::string_view line = takeLine(lines);
        const std::string_view text = trimmedRight(withoutGutter(line));
        if (text.empty())
            continue;
        const bool isSeparator = text.find_first_not_of("-= ") == std::string_view::npos;
        remarks.push_back(
            {text, text.starts_with(';') || text.starts_with("# ") || isSeparator || isAddressLine(line)});
    }
    return remarks;
}

} // namespace asmheat
