#pragma once

#include "core/profile/listing.h"

#include <QString>

#include <cstdint>
#include <vector>

// What every front end draws: the screen, images, HTML and text.
namespace asmheat {

enum class Style : std::uint8_t { Plain, Mnemonic, Jump, Register, Immediate, Label, Symbol, Muted, Comment };

struct Span
{
    Style style = Style::Plain;
    QString text;
    /// From its counterpart in a comparison.
    bool differs = false;
};

using Spans = std::vector<Span>;

inline QString textOf(const Spans& spans)
{
    QString text;
    for (const Span& span : spans)
        text += span.text;
    return text;
}

enum class RowKind : std::uint8_t {
    Instruction,
    /// A further comment line of the instruction above.
    Comment,
    /// A line above an instruction that is none itself.
    Remark,
    /// The same, below the last instruction.
    Trailer,
    LoopTitle,
    /// One line of a user's note, above the first instruction that it is about.
    Note,
    Fold,
    Gap,
    /// Names the compilation below it.
    Title,
    /// Only the other side of a comparison has something here.
    Blank
};

constexpr bool isShaded(RowKind kind)
{
    return kind == RowKind::Fold || kind == RowKind::Gap || kind == RowKind::Title;
}

/// What a row has in one column.
struct RowCell
{
    Spans spans;
    /// Of heat, from 0 to 1.
    double intensity = 0;
    /// Heat that rests on too few samples, or a tag that is inferred from the shape of the code alone.
    bool isDoubtful = false;

    QString text() const { return textOf(spans); }
    /// As a tag is shown.
    QString tagText() const { return isDoubtful ? text() + u'?' : text(); }
};

struct Row
{
    RowKind kind = RowKind::Instruction;
    bool startsBlock = false;
    /// A note is about it.
    bool isNoted = false;
    ShortArrow shortArrow = ShortArrow::None;
    /// Of a row that is neither an instruction nor its comment, and so runs across the columns.
    Spans text;
    /// One for each of the table's columns.
    std::vector<RowCell> cells;
};

} // namespace asmheat
