#pragma once

#include "core/profile/listing.h"

#include <QString>

#include <cstdint>
#include <vector>

// What every front end draws: the screen, images, HTML and text.
namespace asmheat {

enum class Style : std::uint8_t { Plain, Mnemonic, Jump, Register, Immediate, Label, Symbol, Muted, Comment, Marker };

struct Span
{
    Style style = Style::Plain;
    QString text;
    /// From its counterpart in a comparison.
    bool differs = false;
};

using Spans = std::vector<Span>;

QString textOf(const Spans& spans);

struct HeatCell
{
    /// Empty where there is no sample.
    QString text;
    double intensity = 0;
    /// It rests on too few samples to be trusted.
    bool isFaint = false;
};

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

/// What an instruction does for the JVM.
struct Tag
{
    QString text;
    /// It is inferred from the shape of the code alone.
    bool isGuess = false;

    QString shown() const { return isGuess ? text + u'?' : text; }
};

struct Row
{
    RowKind kind = RowKind::Instruction;
    bool startsBlock = false;
    /// A note is about it.
    bool isNoted = false;
    ShortArrow shortArrow = ShortArrow::None;
    std::vector<HeatCell> heat;
    /// On the first row of a block: its summed heat, and how its shares of cycles and instructions relate.
    QString blockHeat;
    QString blockRatio;
    QString address;
    QString label;
    /// The instruction or, in other rows, the whole text.
    Spans code;
    Tag what;
    Spans java;
};

/// The columns that an export may leave out.
struct ShownColumns
{
    bool heat = true;
    bool block = true;
    bool arrows = true;
    bool address = true;
    bool what = true;
    bool java = true;
};

struct Column
{
    QString title;
    /// In characters. Zero leaves the column out.
    int width = 0;
};

struct Columns
{
    std::vector<Column> heat;
    Column blockHeat;
    Column blockRatio;
    int lanes = 0;
    Column address;
    Column label;
    Column code;
    Column what;
    Column java;
};

} // namespace asmheat
